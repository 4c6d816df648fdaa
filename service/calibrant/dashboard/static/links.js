// The pages' addresses. They are fragments, so that one static file serves them all.

function link(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return `#/${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

export const links = {
  overview: link({}),
  create: link({ create: 1 }),
  calibration: (calibration, view = {}) => link({ calibration, ...view }),
  item: (calibration, item) => link({ calibration, item }),
};

export const parse = (hash) => Object.fromEntries(new URLSearchParams(hash.replace(/^#\/?/, "")));
