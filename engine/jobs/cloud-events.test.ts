import { expect, it } from 'vitest';
import { decodeConfiguration, JOB_CALLS, validateOrder, type JobOrder } from './index.ts';
import { outcome } from './testing/arbitrary-values.ts';

function configure(name: string, json: unknown, removing = false): unknown {
  const call = JOB_CALLS.get(`com.github.aschamberger.ISA95-JOBCONTROL_V2.config.${name}.v1`);
  return call?.kind === 'configuration' && outcome(decodeConfiguration(call, json, removing));
}

it('has eleven commands, two queries and eight configurations, and answers under the type of the call', () => {
  expect(JOB_CALLS.size).toBe(21);
  for (const [stem, version] of [
    ['ISA95-JOBCONTROL_V2.RevokeStart', 'v2'],
    ['Machinery.Jobs.RequestJobResponseByJobOrderID', 'v1'],
  ]) {
    const type = `org.opcfoundation.${stem}.response.${version}`;
    expect(JOB_CALLS.get(`org.opcfoundation.${stem}.${version}`)).toMatchObject({ response: { type } });
  }
});

it('keys each configuration, and asks for the key', () => {
  const material = { MaterialClassID: 'resin', MaterialDefinitionID: 'R-1' };
  expect(configure('materialclass', material)).toMatchObject({ kind: 'materialclass', id: 'resin' });
  expect(configure('materialdefinition', material)).toMatchObject({ id: 'R-1' });
  expect(configure('workmaster.ext', { ID: 'w', Data: '[]' })).toEqual({
    kind: 'workmaster',
    id: 'w',
    value: { id: 'w', data: '[]' },
  });
  expect(configure('materialclass', { ID: 'resin' })).toBe('MaterialClassID is missing.');
  expect(configure('equipment', {}, true)).toBe('ID is missing.');
});

it('tells a limit of 0 from a limit that is missing', () => {
  expect(configure('jobacceptance', { max_downloadable_job_orders: 0 })).toMatchObject({
    value: { maxDownloadableJobOrders: 0 },
  });
  expect(configure('jobacceptance', {})).toBe('max_downloadable_job_orders is missing.');
  expect(configure('jobacceptance', undefined, true)).toMatchObject({ kind: 'jobacceptance' });
});

it.each<[JobOrder, string]>([
  [{ id: '' }, 'id is missing'],
  [{ id: 'a/b' }, 'letters, digits, _ and -'],
  [{ id: 'a\n' }, 'letters, digits, _ and -'],
  [{ id: 'a'.repeat(129) }, 'at most 128'],
  [{ id: 'a', equipment: [{ id: '' }] }, 'EquipmentRequirements[0].ID is missing.'],
  [{ id: 'a', workMasters: [{ id: 'w', parameters: [{ id: '', value: null }] }] }, 'WorkMasterID[0].Parameters[0].ID'],
])('refuses the order %j', (order, message) => {
  expect(outcome(validateOrder(order))).toContain(message);
});

it('accepts an order that has only its id, and a material without one', () => {
  expect(validateOrder({ id: 'JO_1-a', materials: [{}] }).ok).toBe(true);
});
