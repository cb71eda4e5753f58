/** The documents in a Work Master's `Data`, each as a text of its own. */
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { refuse, type Verdict } from '../../engine/verdict.ts';
import { messageOf } from '../failure.ts';

export interface CarriedDocument {
  kind: string;
  name: string;
  text: string;
}

const DOCUMENT = z.object({ kind: z.string(), metadata: z.object({ name: z.string() }) });

export function splitCarried(data: string): Verdict<CarriedDocument[]> {
  try {
    const parsed: unknown = JSON.parse(data);
    if (!Array.isArray(parsed)) throw new Error('each needs a kind and a metadata.name');
    let characters = 0;
    const value = parsed.map((document: unknown) => {
      const head = DOCUMENT.safeParse(document).data;
      if (!head) throw new Error('each needs a kind and a metadata.name');
      // Indenting makes deep data many times as long, and what came within the limit must stay within it.
      const indented = characters <= LIMITS.documentBytes ? JSON.stringify(document, null, 2) : '';
      characters += indented.length;
      const text = characters <= LIMITS.documentBytes ? indented : JSON.stringify(document);
      return { kind: head.kind, name: head.metadata.name, text };
    });
    return { ok: true, value };
  } catch (error) {
    return refuse('invalid-value', `is not a JSON array of documents: ${messageOf(error)}`);
  }
}
