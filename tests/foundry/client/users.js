import { Collection } from "./collection.js";
import { Document } from "./document.js";
import { Hooks } from "./hooks.js";
import { since } from "./strict.js";

export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

class UserTargets extends Set {
  get ids() {
    return [...this].map((token) => token.id);
  }
}

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new UserTargets();

  get isGM() {
    return this.role >= USER_ROLES.ASSISTANT;
  }
  can() {
    return this.role >= USER_ROLES.PLAYER;
  }
  hasRole(role) {
    return this.role >= (USER_ROLES[role] ?? role);
  }
  get isTrusted() {
    return this.hasRole("TRUSTED");
  }
  get isSelf() {
    return this === game.user;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
}
since(13, User.prototype, "isActiveGM");

export class Users extends Collection {
  get activeGM() {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }
}

export function receivePresence({ users }) {
  for (const user of game.users) {
    if (user.active === users.includes(user.id)) continue;
    user.active = !user.active;
    if (game.ready) Hooks.callAll("userConnected", user, user.active);
  }
}
