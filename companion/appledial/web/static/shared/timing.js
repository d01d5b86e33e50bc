/** The pause before a bite is shown. Phones wait as long as the TV, so that none spoils it. */
export const SUSPENSE_MS = 1500;

/** Whether a view brings a bite that is news. One that an undo comes back to is not. */
export function bringsBite(before, game) {
  const couldBite = before?.apple || before?.real_dials;
  return Boolean(couldBite && game?.id === before.id && game.bite?.beat > before.beat);
}
