/** An extended Work Master can bring its recipe along. */
import { TEMPLATE_KINDS } from '../../../engine/documents/model.ts';
import type { JobWorkMaster } from '../../../engine/jobs/index.ts';
import { Failure } from '../../failure.ts';
import type { Library } from '../../library/library.ts';
import type { Pin } from '../../protocol/index.ts';

export const DOCUMENTS_SCHEMA = 'urn:phaseline:documents:v1';

/** Its orders run these versions, whatever is saved under the same names later. */
export interface Carried {
  recipe: string;
  pins: Pin[];
}

/** A unit is the plant's own to describe, so an MES cannot send one. */
const KINDS: readonly string[] = ['Recipe', ...TEMPLATE_KINDS];

function unreadable(reason: string): Failure {
  return new Failure('not-admitted', `The Work Master's Data ${reason}`);
}

/** Throws a `not-admitted` failure, and then nothing was saved. */
export async function adoptDocuments(
  library: Library,
  { id, data = '' }: JobWorkMaster,
  actor: string,
): Promise<Carried> {
  const split = await library.splitCarried(data);
  if (!split.ok) throw unreadable(split.message);
  const documents = split.value;
  const foreign = documents.find(({ kind }) => !KINDS.includes(kind));
  if (foreign) throw unreadable(`may hold only a Recipe and its templates, not the ${foreign.kind} ${foreign.name}`);
  const recipes = documents.filter(({ kind }) => kind === 'Recipe');
  const recipe = recipes.length === 1 ? recipes[0] : recipes.find(({ name }) => name === id);
  if (!recipe) throw unreadable(`must hold one Recipe, or among several one that is named ${id}`);
  const files = documents.map(({ name, text }) => ({ file: `${name}.json`, text }));
  return { recipe: recipe.name, pins: await library.adopt(files, actor) };
}
