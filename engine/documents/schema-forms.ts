/** What a schema says of the values that fit it, for a reader that walks it field by field. */
import { z } from 'zod';

export type Schema = z.core.$ZodType;
export type Shape = Readonly<Record<string, Schema>>;

/** A union of objects, by the first field of each. */
export function verbsOf(schema: Schema): Map<string, Shape> | undefined {
  if (!(schema instanceof z.ZodUnion)) return undefined;
  const shapes = schema.options.filter((option) => option instanceof z.ZodObject).map(({ shape }): Shape => shape);
  if (shapes.length < schema.options.length) return undefined;
  return new Map(shapes.map((shape) => [Object.keys(shape)[0] ?? '', shape]));
}

/** The fields of a value that may be written either as a scalar or as a map. */
export function longFormOf(schema: Schema): Shape | undefined {
  return schema instanceof z.ZodUnion
    ? schema.options.find((option) => option instanceof z.ZodObject)?.shape
    : undefined;
}

export function bare(schema: Schema): Schema {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodLazy ? bare(schema.unwrap()) : schema;
}

export function standIn(schema: Schema): unknown {
  if (schema instanceof z.ZodArray) return [];
  if (schema instanceof z.ZodEnum) return schema.options[0];
  if (schema instanceof z.ZodRecord || verbsOf(schema)) return {};
  if (!(schema instanceof z.ZodObject)) return '';
  const required = Object.entries<Schema>(schema.shape).filter(([, field]) => !(field instanceof z.ZodOptional));
  return Object.fromEntries(required.map(([name, field]) => [name, standIn(field)]));
}

export function descriptionOf(schema: Schema): string {
  return z.globalRegistry.get(schema)?.description ?? 'a value';
}
