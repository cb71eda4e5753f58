import { expect, test } from 'vitest';
import { admittedUnit, unit } from '../../admission/testing/documents.ts';
import { MTP_COMMANDS, MTP_STATES } from '../../mtp/index.ts';
import { FieldService } from './field-service.ts';
import { ACTION, MIXER, phaseWith } from './testing/fields.ts';

const SKID = admittedUnit(
  unit(
    `
    class: skid
    services:
      - { name: tare }
      - { name: dose, description: Dose one load, mtp: { parameters: { amount: { type: REAL } } } }
    simulation: { services: { dose: { after: 1s }, flush: {}, other/rinse: {} } }`,
    'skid',
  ),
);

function at(marked: string): [FieldService, number] {
  const document = phaseWith([ACTION, marked.replace('|', '')]);
  return [new FieldService({ document, known: [MIXER, SKID], remarks: [] }, ACTION), marked.indexOf('|')];
}

test.each([
  ["MTP_COMMAND('|", ['skid']],
  ["MTP_COMMAND('skid', '|', 'Start');", ['dose']],
  ["x := CALL_SERVICE('skid', '|');", ['tare', 'flush']],
  ["x := CALL_SERVICE('skid', 'tare', '|');", []],
  ["MTP_SET('other', 'x', 'y', 1); MTP_SET('skid', 'dose', '|", ['amount', 'Procedure']],
  ["MTP_SET('skid', 'dose', 'amount', '|');", []],
  ["MTP_COMMAND('skid', 'dose', '|');", MTP_COMMANDS.map(({ name }) => name)],
  ["IF MTP_STATE('skid', 'dose') <> '|' THEN", Object.keys(MTP_STATES)],
  ["IF MODE() = '|' THEN", []],
])('completes %s', (marked, labels) => {
  const [service, offset] = at(marked);
  expect(service.complete(offset)?.offers.map(({ label }) => label)).toEqual(labels);
});

test.each([
  ["MTP_COMMAND('skid', 'do|se', 'Start');", 'MTP service dose', 'Dose one load'],
  ["MTP_COMMAND('skid', 'dose', 'St|art');", 'MTP command Start', 'Leads to Starting'],
  ["MTP_SET('skid', 'dose', 'am|ount', 1);", 'parameter amount', 'REAL'],
])('explains %s', (marked, heading, text) => {
  const [service, offset] = at(marked);
  expect(service.hover(offset)).toMatchObject({ heading, paragraphs: [expect.stringContaining(text)] });
});
