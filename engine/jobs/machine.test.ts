import { expect, it } from 'vitest';
import {
  applyOperation,
  JOB_OPERATIONS,
  JOB_STATES,
  moveJob,
  stateArray,
  statesMatching,
  statesMatchingV1,
  statusName,
  type JobState,
  type JobVersion,
} from './index.ts';
import { outcome } from './testing/arbitrary-values.ts';

/** Where each accepted operation leads. */
function exits(version: JobVersion, state: JobState | undefined): string {
  return JOB_OPERATIONS.flatMap((operation) => {
    const result = applyOperation(version, state, operation);
    const isAccepted = result.status === 1;
    expect(result).toMatchObject(
      isAccepted ? { effect: result.state ? 'status-event' : 'catalog-change' } : { state, effect: 'none' },
    );
    return isAccepted ? `${operation}>${result.state ?? 'removed'}` : [];
  }).join(' ');
}

it.each<[JobVersion, JobState | undefined, string]>([
  ['v2', undefined, 'Store>NotAllowedToStartReady StoreAndStart>AllowedToStartReady'],
  [
    'v2',
    'NotAllowedToStartLoaded',
    'Update>NotAllowedToStartLoaded Start>AllowedToStartReady Abort>Aborted Cancel>removed',
  ],
  [
    'v2',
    'AllowedToStartWaiting',
    'Update>AllowedToStartWaiting Abort>Aborted RevokeStart>NotAllowedToStartReady Cancel>removed',
  ],
  ['v2', 'Running', 'Stop>Completed Abort>Aborted Pause>Suspended'],
  ['v2', 'V1Loaded', 'Stop>Completed Abort>Aborted Pause>Suspended'],
  ['v2', 'Suspended', 'Stop>Completed Abort>Aborted Resume>Running'],
  ['v2', 'Closed', 'Clear>removed'],
  ['v2', 'Aborted', 'Clear>removed'],
  ['v1', 'NotAllowedToStartReady', 'Update>NotAllowedToStartReady Start>AllowedToStartReady Cancel>removed'],
  ['v1', 'Running', 'Stop>removed'],
  ['v1', 'Held', 'Stop>removed'],
  ['v1', 'V1Error', 'Clear>removed'],
])('%s in %s accepts %s', (version, state, expected) => {
  expect(exits(version, state)).toBe(expected);
});

it('refuses with the status of the version', () => {
  const refusals = [
    applyOperation('v2', undefined, 'Update'),
    applyOperation('v1', 'Running', 'Start'),
    applyOperation('v1', 'Running', 'Pause'),
    applyOperation('v2', 'Running', 'Start'),
    applyOperation('v2', 'Closed', 'Store'),
  ];
  expect(refusals.map(({ status }) => `${status} ${statusName(status)}`)).toEqual([
    '2 UnknownJobOrderId',
    '4 InvalidCommand',
    '4 InvalidCommand',
    '8 InvalidStatus',
    '16 UnableToAccept',
  ]);
});

it.each<[JobState, JobState, number, string]>([
  ['AllowedToStartReady', 'Running', 1, 'status-event'],
  ['Running', 'Held', 1, 'status-event'],
  ['Held', 'Completed', 1, 'status-event'],
  ['Suspended', 'Held', 1, 'none'],
  ['Completed', 'Closed', 1, 'none'],
  ['Running', 'Running', 1, 'none'],
  ['Running', 'Closed', 8, 'none'],
  ['Closed', 'Completed', 8, 'none'],
  ['NotAllowedToStartReady', 'Running', 8, 'none'],
])('the plant moves %s to %s with status %i and effect %s', (from, to, status, effect) => {
  expect(moveJob(from, to)).toMatchObject({ status, effect, state: status === 1 ? to : from });
});

it('writes the top-level state first, and the sub-state with the path to its machine', () => {
  const TargetName = 'nsu=http://opcfoundation.org/UA/ISA95-JOBCONTROL_V2/;InterruptedSubstates';
  expect(stateArray('Suspended')).toMatchObject([
    { BrowsePath: { Elements: [] }, StateNumber: 4, StateText: { Text: 'Interrupted' } },
    { BrowsePath: { Elements: [{ ReferenceTypeId: 'i=117', TargetName }] }, StateNumber: 2 },
  ]);
});

it('matches a query by numbers and paths, never by text', () => {
  const held = stateArray('Held').map((entry) => ({ ...entry, StateText: { Text: 'Running' } }));
  expect(outcome(statesMatching(held))).toEqual(['Held']);
  expect(outcome(statesMatching(held.slice(0, 1)))).toEqual(['Held', 'Suspended']);
  expect(statesMatching([...stateArray('Completed').slice(0, 1), ...held.slice(1)]).ok).toBe(false);
  expect(statesMatching([]).ok).toBe(false);
  expect(statesMatchingV1('Waiting_1')).toEqual(JOB_STATES.slice(0, 3));
});
