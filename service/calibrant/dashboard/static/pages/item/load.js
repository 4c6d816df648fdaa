// Everything that an item's page shows. The costly parts are fetched again only when they change.

import { call, every, pathIn } from "../../lib/api.js";
import { useMemo } from "../../lib/html.js";
import { useLive, whenChanged } from "../../lib/live.js";

function loader(calibration, id) {
  const url = (...rest) => pathIn(calibration, "items", id, ...rest);
  const loadCurve = whenChanged(() => call(url("curve")));
  const loadEstimates = whenChanged(() => every(url("estimates"), "estimates"));
  return async () => {
    const item = await call(url());
    const { a, b, c, responses, statistics } = item;
    const [curve, estimates] = await Promise.all([
      loadCurve(a, b, c, responses, statistics.mean_score),
      loadEstimates(a, b, c),
    ]);
    return { item, curve, estimates };
  };
}

/** `{item, curve, estimates}`, which are undefined at first. */
export function useItem(calibration, id) {
  const load = useMemo(() => loader(calibration, id), [calibration, id]);
  return useLive(load, [load]) ?? {};
}
