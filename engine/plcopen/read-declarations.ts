/** The types, functions and actions that a chart's ST names, as its `functionsST`. */
import type { ChartStep } from '../documents/model.ts';
import { declaration, functionText } from './declaration-text.ts';
import { byName } from './names.ts';
import { languageOf, type Pou } from './pou.ts';
import { addWords, firstUser, type Words } from './st-words.ts';
import { attribute, childrenOf, firstAt, type XmlElement } from './xml.ts';

/** Here a function would take such a name for one of the chart's own variables. */
function noteGlobals(callee: XmlElement, code: string, step: ChartStep, pou: Pou): void {
  const lists = childrenOf(firstAt(callee, 'interface'));
  const declared = (isExternal: boolean): XmlElement[] =>
    lists.flatMap((list) => ((list.name === 'externalVars') === isExternal ? childrenOf(list, 'variable') : []));
  const [own, external] = [byName([callee, ...declared(false)]), byName(declared(true))];
  const words: Words = new Map();
  addWords(words, code, step);
  for (const [key, { written, assigned }] of words) {
    if (own.has(key) || !(assigned || external.has(key) || pou.project.globals.has(key))) continue;
    const was = `The function ${attribute(callee, 'name')} used the global variable ${written}.`;
    pou.note(step, `${was} Here only this phase sees it: READ or WRITE a tag instead.`);
  }
}

/** Adds the words of the actions that are called to `words`, since those share the chart's variables. */
export function readDeclarations(words: Words, pou: Pou): string | undefined {
  const { project } = pou;
  const wanted = new Map<string, ChartStep | undefined>([...words].map(([key, word]) => [key, firstUser(word)]));
  const texts: string[] = [];
  for (const [key, step] of wanted) {
    const [type, action] = [project.types.get(key), pou.actions.get(key)];
    const callee = action ?? project.functions.get(key);
    if (!step || (!type && !callee)) continue;
    const language = languageOf(firstAt(callee, 'body'));
    let text = type && `TYPE ${declaration(type)} END_TYPE`;
    if (callee && language?.name === 'ST') {
      text = functionText(callee, pou.text(language));
      (action ? pou.used : project.taken).add(callee);
      if (action) addWords(words, pou.text(language), step);
      else noteGlobals(callee, pou.text(language), step, pou);
    } else if (callee) {
      const written = language?.name ?? 'an unknown language';
      pou.note(
        step,
        `${attribute(callee, 'name')} is written in ${written}, and was left out. Write it as a function in ST.`,
      );
    }
    if (!text) continue;
    texts.push(pou.keep(text));
    const inner: Words = new Map();
    addWords(inner, text, step);
    for (const name of inner.keys()) if (!wanted.has(name)) wanted.set(name, step);
  }
  return texts.length > 0 ? `${texts.join('\n\n')}\n` : undefined;
}
