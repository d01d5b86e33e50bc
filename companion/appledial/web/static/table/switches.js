// What this browser has turned on or off. Storage may be forbidden; a switch then lasts the visit.

function remembered(name, usual) {
  const key = `appledial.1.${name}`;
  let on = usual;
  try {
    on = JSON.parse(localStorage.getItem(key)) ?? usual;
  } catch {}
  return {
    get on() {
      return on;
    },
    flip() {
      on = !on;
      try {
        localStorage.setItem(key, on);
      } catch {}
    },
  };
}

export const sound = remembered("sound", true);
export const narrator = remembered("narrator", true);
export const readAloud = remembered("read-aloud", false);
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
