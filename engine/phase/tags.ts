/** From the tag paths that ST names to the addresses that the plant knows. */
import type { Scalar } from '../documents/model.ts';
import { fromStored, toStored } from '../documents/scalar.ts';
import { refuse, type Verdict } from '../verdict.ts';
import type { TagBinding } from './plan.ts';

const indexes = new WeakMap<readonly TagBinding[], Map<string, TagBinding>>();

export function findTag(tags: readonly TagBinding[], path: string): TagBinding | undefined {
  let index = indexes.get(tags);
  if (!index) indexes.set(tags, (index = new Map(tags.map((tag) => [tag.path, tag]))));
  return index.get(path);
}

/** Without a unit, a path is its own address. */
export function addressOf(tags: readonly TagBinding[] | null, path: string): string | undefined {
  return tags ? findTag(tags, path)?.address : path;
}

/** Checks a value against a tag's type, and gives it as the plant holds it. */
export function fitTag(tag: TagBinding, value: unknown): Verdict<Scalar> {
  const stored = toStored(tag.type, value);
  if (!stored.ok) return refuse(stored.code, `${tag.path} is ${tag.type}, and ${stored.message}`);
  return { ok: true, value: fromStored(tag.type, stored.value) };
}
