/** The one control that Claimlight adds to a post. */

/** @import {Result} from "./results.js" */
import { element } from "../common/element.js";
import { shadowHost } from "./shadow.js";
import { isMarked, postStatus } from "./status.js";

export class Badge {
  button = element("button", {
    type: "button",
    "aria-haspopup": "dialog",
    "aria-expanded": "false",
  });
  host = shadowHost("badge", this.button);

  /** @param {() => void} onPress */
  constructor(onPress) {
    this.button.addEventListener("click", (event) => {
      // The post may sit inside a link.
      event.preventDefault();
      onPress();
    });
  }

  /**
   * @param {Result} result
   * @param {boolean} cutOff
   */
  show(result, cutOff) {
    const { state, label } = postStatus(result);
    const others = (result.post?.claims.filter(isMarked).length ?? 0) - 1;
    const notes = [
      others > 0 && `${others} more ${others === 1 ? "claim" : "claims"}`,
      result.post?.claims_left_out && `${result.post.claims_left_out} not checked`,
      cutOff && "cut off",
    ]
      .filter(Boolean)
      .map((note) => ` · ${note}`)
      .join("");
    this.host.dataset.state = state;
    this.button.ariaLabel = `Claimlight: ${label}${notes}`;
    this.button.title = "Claimlight";
    this.button.replaceChildren(element("span", {}, label, notes && element("small", {}, notes)));
  }
}
