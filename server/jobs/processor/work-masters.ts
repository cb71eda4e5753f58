/** An extended Work Master can bring its recipe along. */
import { z } from 'zod';
import { TEMPLATE_KINDS } from '../../../engine/documents/model.ts';
import type { JobWorkMaster } from '../../../engine/jobs/index.ts';
import { Failure, messageOf } from '../../failure.ts';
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
const DOCUMENTS = z.array(z.looseObject({ kind: z.string(), metadata: z.looseObject({ name: z.string() }) }));

function unreadable(reason: string): Failure {
  return new Failure('not-admitted', `The Work Master's Data ${reason}`);
}

function readDocuments(data: string): { kind: string; name: string; text: string }[] {
  try {
    const parsed: unknown = JSON.parse(data);
    const documents = DOCUMENTS.safeParse(parsed).data;
    if (!documents || !Array.isArray(parsed)) throw new Error('each needs a kind and a metadata.name');
    return documents.map(({ kind, metadata }, index) => {
      return { kind, name: metadata.name, text: JSON.stringify(parsed[index], null, 2) };
    });
  } catch (error) {
    throw unreadable(`is not a JSON array of documents: ${messageOf(error)}`);
  }
}

/** Throws a `not-admitted` failure, and then nothing was saved. */
export async function adoptDocuments(
  library: Library,
  { id, data = '' }: JobWorkMaster,
  actor: string,
): Promise<Carried> {
  const documents = readDocuments(data);
  const foreign = documents.find(({ kind }) => !KINDS.includes(kind));
  if (foreign) throw unreadable(`may hold only a Recipe and its templates, not the ${foreign.kind} ${foreign.name}`);
  const recipes = documents.filter(({ kind }) => kind === 'Recipe');
  const recipe = recipes.length === 1 ? recipes[0] : recipes.find(({ name }) => name === id);
  if (!recipe) throw unreadable(`must hold one Recipe, or among several one that is named ${id}`);
  const files = documents.map(({ name, text }) => ({ file: `${name}.json`, text }));
  return { recipe: recipe.name, pins: await library.adopt(files, actor) };
}
