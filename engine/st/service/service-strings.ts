/** What a string may say where it names a unit, a service, or an MTP parameter, command or state. */
import { listOf } from '../../documents/spelling.ts';
import { MTP_COMMANDS, MTP_STATES } from '../../mtp/index.ts';
import type { ServiceGlossary, Term } from './glossary.ts';
import { keyOf, type Reading } from './reading.ts';

const CALLEES = new Set(['call_service', 'mtp_command', 'mtp_set', 'mtp_state']);

const COMMANDS = MTP_COMMANDS.map(({ name, from, enters }): Term => {
  const paragraphs = [`Leads to ${enters}. A module usually enables it in ${listOf(from, 'or')}.`];
  return { name, detail: `to ${enters}`, heading: `MTP command ${name}`, paragraphs };
});

const STATES = Object.entries(MTP_STATES).map(([name, code]): Term => {
  return { name, detail: '', heading: `MTP state ${name}`, paragraphs: [`StateCur is ${code}.`] };
});

function isComparedWithState({ tokens, brackets }: Reading, index: number): boolean {
  const compares = tokens[index - 1]?.kind === '=' || tokens[index - 1]?.kind === '<>';
  return compares && tokens[index - 2]?.kind === ')' && keyOf(brackets[index - 3]?.callee) === 'mtp_state';
}

/** Undefined where the string at `index` is none of those. */
export function serviceTerms(reading: Reading, index: number, glossary: ServiceGlossary): Term[] | undefined {
  if (isComparedWithState(reading, index)) return STATES;
  const { tokens, brackets } = reading;
  const call = brackets[index];
  const callee = keyOf(call?.callee);
  if (!call || !CALLEES.has(callee)) return undefined;
  const literal = (argument: number): string => {
    const isGiven = (at: number): boolean =>
      brackets[at]?.callee === call.callee && brackets[at]?.argument === argument;
    return String(tokens.find(({ kind }, at) => kind === 'string' && isGiven(at))?.value ?? '');
  };
  const isMtp = callee !== 'call_service';
  if (call.argument === 0) return glossary.units(isMtp);
  if (call.argument === 1) return glossary.services(literal(0), isMtp);
  if (call.argument > 2) return undefined;
  if (callee === 'mtp_set') return glossary.parameters(literal(0), literal(1));
  return callee === 'mtp_command' ? COMMANDS : undefined;
}
