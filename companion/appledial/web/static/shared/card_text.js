// The field in which a card's words are typed.

import { LONGEST_CARD } from "/constants.js";
import { h } from "./dom.js";

/**
 * Enter is `onEnter`, and Shift+Enter starts a new line.
 * @param {object} props Its attributes, with `value`.
 * @param {(text: string) => void} onText
 * @param {(field: HTMLTextAreaElement) => void} onEnter
 */
export function cardText(props, onText, onEnter) {
  /** @param {KeyboardEvent & { currentTarget: HTMLTextAreaElement }} event */
  const onkeydown = (event) => {
    // The Enter that picks a word from an input method: Safari tells it only by this code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing) return;
    event.preventDefault();
    if (!event.repeat) onEnter(event.currentTarget);
  };
  return h("textarea", {
    class: "card-text",
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    // One over, so that a long paste meets the table's refusal and is not cut short in silence.
    maxlength: LONGEST_CARD + 1,
    /** @param {{ currentTarget: HTMLTextAreaElement }} event */
    oninput: (event) => onText(event.currentTarget.value),
    onkeydown,
    ...props,
  });
}

/**
 * For a button beside the field: pressing it leaves a phone's keyboard up, and so the page still.
 * @param {MouseEvent} event
 */
export function keepFocus(event) {
  event.preventDefault();
}
