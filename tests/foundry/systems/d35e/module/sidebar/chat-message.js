import { TEMPLATES } from "../templates/cards.js";

/** Every drawing rebuilds a card from its flags, so edits to the stored content never show. */
export class ChatMessagePF extends ChatMessage {
  get canApply() {
    if (game.user.isGM || this.isAuthor || game.actors.get(this.speaker.actor)?.isOwner)
      return true;
    return game.settings.get("D35E", "allowPlayersApplyActions");
  }

  async renderHTML(...args) {
    const { template, chatTemplateData } = this.flags.D35E ?? {};
    if (template) {
      const card = TEMPLATES[template](chatTemplateData);
      this.content = this.canApply ? card : card.replaceAll("<button ", "<button disabled ");
    }
    return super.renderHTML(...args);
  }
}
