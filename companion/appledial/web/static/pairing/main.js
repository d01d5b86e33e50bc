// The pairing form is sent once. A code works once, and sending the form again would make the
// browser drop the first reply, which is the one that makes this phone the host.

const button = /** @type {HTMLButtonElement} */ (document.querySelector("button"));

// While its button is disabled, the Enter key does not send a form either.
addEventListener("submit", () => {
  button.disabled = true;
});

// Going back can bring the page back just as it was left.
addEventListener("pageshow", () => {
  button.disabled = false;
});
