// Forms and sheets. A sheet can be registered and made, but no test draws one.

import { Application, ApplicationV2 } from "./applications.js";

function readControl(control) {
  const type = control.dataset.dtype ?? (["number", "range"].includes(control.type) && "Number");
  if (control.type === "checkbox" && !control.hasAttribute("value")) return control.checked;
  if (control.type === "checkbox" && !control.checked) return null;
  if (type === "Number") return control.value === "" ? null : Number(control.value);
  return type === "Boolean" ? control.value === "true" : control.value.trim();
}

export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super();
    for (const control of form.querySelectorAll(":is(input, select, textarea)[name]:enabled")) {
      if (control.type === "radio" && !control.checked) continue;
      this.object[control.name] = readControl(control);
      this.set(control.name, this.object[control.name]);
    }
  }
}

export class FormApplication extends Application {
  constructor(object = {}, options = {}) {
    super(options);
    this.object = object;
  }
}

export class DocumentSheet extends FormApplication {
  get document() {
    return this.object;
  }
}

export class ActorSheet extends DocumentSheet {
  get actor() {
    return this.object;
  }
}

export class ItemSheet extends DocumentSheet {
  get item() {
    return this.object;
  }
}

export class DocumentSheetV2 extends ApplicationV2 {}

export const HandlebarsApplicationMixin = (Base) => class HandlebarsApplication extends Base {};

/** Where a system registers its sheets. The stand-in keeps none. */
export const sheetRegistry = { registerSheet() {}, unregisterSheet() {} };
