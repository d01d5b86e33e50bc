/** The pause before a bite is shown. Phones wait as long as the TV, so that none spoils it. */
export const SUSPENSE_MS = 1500;

/** Whether a view brings a bite that is news. One that an undo comes back to is not. */
export function bringsBite(before, game) {
  return Boolean(before?.apple && game?.id === before.id && game.bite?.beat > before.beat);
}
