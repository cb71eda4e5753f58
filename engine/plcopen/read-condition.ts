/** A transition's condition, whether it is inline, named or wired. */
import { tokenize } from '../st/syntax/lexer.ts';
import { NO_CONDITION } from './marks.ts';
import { describe, Network, operandOf } from './network.ts';
import { languageOf, type Pou } from './pou.ts';
import { DiagramReader, negation, NoExpression } from './read-diagram.ts';
import { attribute, childrenOf, firstAt, isSet, type XmlElement } from './xml.ts';

/** Takes the end of a sentence that starts with "The condition". */
type Note = (text: string) => void;

export function asComment(code: string): string {
  return code.replace(/^/gm, '// ');
}

/** Undefined for one that is always true. One that cannot be read is FALSE, so that it never fires by mistake. */
export function readCondition(transition: XmlElement, network: Network, pou: Pou, note: Note): string | undefined {
  const condition = firstAt(transition, 'condition');
  try {
    const text = conditionText(condition, network, pou, note);
    if (isSet(condition, 'negated')) return negation(text);
    return text === 'TRUE' && attribute(firstAt(condition, 'inline'), 'name') === NO_CONDITION ? undefined : text;
  } catch (error) {
    if (!(error instanceof NoExpression)) throw error;
    note(`${error.message}. It is FALSE until you write it in ST.`);
    return typeof error.cause === 'string' ? `FALSE\n${asComment(error.cause)}` : 'FALSE';
  }
}

function conditionText(condition: XmlElement | undefined, network: Network, pou: Pou, note: Note): string {
  const [inline, reference] = [firstAt(condition, 'inline'), firstAt(condition, 'reference')];
  if (inline) return bodyText(inline, attribute(inline, 'name'), pou, note);
  if (!condition || childrenOf(condition).length === 0) throw new NoExpression('is missing');
  const text = reference ? attribute(reference, 'name') : new DiagramReader(network, pou, note).into(condition);
  // TwinCAT wires a named transition in as if it were a variable.
  const named = pou.transitions.get(text.toLowerCase());
  if (named) pou.used.add(named);
  else if (text === '') throw new NoExpression('is empty');
  return named ? bodyText(firstAt(named, 'body'), text, pou, note) : text;
}

function bodyText(body: XmlElement | undefined, name: string, pou: Pou, note: Note): string {
  const language = languageOf(body);
  if (language?.name === 'ST') return pou.ours ? pou.text(language) : expressionIn(pou.text(language), name);
  if (language?.name === 'IL') throw new NoExpression('is written in Instruction List', { cause: pou.text(language) });
  if (language?.name !== 'FBD' && language?.name !== 'LD') throw new NoExpression('is in no language that can be read');
  const network = new Network(language, pou.name);
  pou.work(10 * network.elements.length);
  const [result, ...others] = network.elements.filter((each) => /^(?:outVariable|inOutVariable|coil)$/.test(each.name));
  const target = operandOf(result);
  if (!result || others.length > 0 || (name !== '' && target.toLowerCase() !== name.toLowerCase()))
    throw new NoExpression(`is drawn in ${language.name}, and does not just give one result`);
  const reader = new DiagramReader(network, pou, note);
  const text = reader.modified(reader.into(result), result);
  for (const element of network.elements) {
    if (!/^(?:block|jump|return)$/.test(element.name) || network.read.has(element)) continue;
    note(`is drawn beside the ${describe(element)}, which is not wired to its result and was left out.`);
  }
  return text;
}

/** Tools write `x > 1`, `:= x > 1;` or `Name := x > 1;`. */
function expressionIn(text: string, name: string): string {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'end');
  const [first] = tokens;
  const isNamed = first?.kind === 'name' && String(first.value).toLowerCase() === name.toLowerCase();
  const head = tokens[isNamed ? 1 : 0];
  const [start, end] = first && head?.kind === ':=' ? [first.start, head.end] : [0, 0];
  const last = tokens.at(-1);
  const semicolon = last?.kind === ';' ? last.start : text.length;
  const rest = tokens.filter((token) => token.start >= end && token.start < semicolon);
  if (rest.length === 0) throw new NoExpression('is empty');
  if (rest.some(({ kind }) => kind === ';')) throw new NoExpression('has several statements', { cause: text });
  return (text.slice(0, start) + text.slice(end, semicolon).trimStart() + text.slice(semicolon + 1)).trim();
}
