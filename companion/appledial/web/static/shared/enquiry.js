// A question to the table that a drawing depends on: a preview, or a search.
//
// What always holds: one question is under way at a time, so fast typing cannot flood a slow table;
// the last answer stays until the next comes, so nothing flickers; and a question that was lost with
// the link is asked again when the link is back.

/**
 * @template Action
 * @typedef {object} Link
 * @property {(action: Action) => Promise<any>} send
 * @property {() => void} redraw
 * @property {boolean} online
 */

/**
 * Returns a function to call at each drawing, with the question or with null for none. It asks again
 * whenever the question or its `mark` has changed.
 * @template Action
 * @param {Link<Action>} link
 */
export function enquiry(link) {
  const nothing = { question: "", result: null, refusal: "" };
  /** @type {{ question: string, result: any, refusal: string }} */
  let reply = nothing;
  let asked = "";
  let underWay = false;

  /**
   * @param {Action} action
   * @param {string} question
   */
  async function ask(action, question) {
    asked = question;
    underWay = true;
    const outcome = await link.send(action).then(
      (result) => ({ result }),
      (error) => ({ refusal: error.message }),
    );
    underWay = false;
    if (asked === question && link.online) reply = { ...nothing, question, ...outcome };
    else asked = "";
    link.redraw();
  }

  /**
   * @param {Action | null} action
   * @param {unknown} [mark]
   */
  return (action, mark) => {
    const question = JSON.stringify([action, mark]);
    if (!action) reply = nothing;
    if (!action || !link.online) asked = "";
    else if (asked !== question && !underWay) ask(action, question);
    return { ...reply, fresh: reply.question === question };
  };
}
