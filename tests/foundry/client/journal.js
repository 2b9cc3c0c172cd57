// Journal entries, as stored documents. No sheet draws them.

import { Document } from "./document.js";

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}
