// When the keyboard comes up, a browser shows only the field. Its sentence and button are wanted too.

export function makeRoom() {
  const field = document.activeElement;
  if (!field?.matches(".card-text")) return;
  (field.closest(".card-form") ?? document.querySelector(".prompt"))?.scrollIntoView();
  field.scrollIntoView({ block: "nearest" });
}

visualViewport?.addEventListener("resize", makeRoom);
