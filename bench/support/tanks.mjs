/** A unit with a level, and a phase that waits for it. */
import { documentOf } from './served.mjs';

export const TANK = {
  class: 'vessel',
  controlModules: [{ name: 'lt', defaultTag: 'PV', tags: { PV: { type: 'REAL' } } }],
  cmRoles: { level: 'lt' },
  simulation: {},
};

/** It runs the action, if there is one, and then tries its guard in every scan until the level is 80. */
export function levelPhase(name, actionST) {
  return documentOf('PhaseTemplate', name, {
    cmRoles: ['level'],
    actionChart: {
      initialStep: 'dwell',
      steps: [{ name: 'dwell', actionST }, { name: 'full' }],
      transitions: [{ from: 'dwell', to: 'full', conditionST: "READ('level.PV') >= 80.0" }],
    },
  });
}
