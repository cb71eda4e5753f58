import type { Scalar } from '../../documents/model.ts';
import type { ListValue, StType } from '../check/types.ts';
import type { ListPlan, Shape } from '../program.ts';

/** Keeps each distinct thing once, and names it by its index. */
class Table<Key, Entry> {
  readonly entries: Entry[] = [];
  private readonly indexes = new Map<Key, number>();

  indexOf(key: Key, make: () => Entry): number {
    let index = this.indexes.get(key);
    if (index === undefined) {
      const entry = make();
      this.indexes.set(key, (index = this.entries.push(entry) - 1));
    }
    return index;
  }
}

/** What the routines of one program share. */
export class Tables {
  readonly constants = new Table<Scalar, Scalar>();
  readonly lists = new Table<ListValue, ListPlan>();
  readonly shapes = new Table<unknown, Shape>();

  constant(value: Scalar): number {
    return this.constants.indexOf(value, () => value);
  }

  list(value: ListValue): number {
    return this.lists.indexOf(value, () =>
      value.runs.map(([count, item]) => [count, typeof item === 'object' ? { list: this.list(item) } : item]),
    );
  }

  shape(type: StType): number {
    if (type.kind === 'array') {
      const lengths = type.dimensions.map(({ low, high }) => high - low + 1);
      return this.shapes.indexOf(type.dimensions, () => ({
        kind: 'array',
        lengths,
        element: this.shape(type.element),
      }));
    }
    if (type.kind === 'struct') {
      return this.shapes.indexOf(type.fields, () => ({
        kind: 'struct',
        fields: Array.from(type.fields.values(), (field) => [field.name, this.shape(field.type)]),
      }));
    }
    const kind = type.kind === 'time' ? 'time' : 'plain';
    return this.shapes.indexOf(kind, () => ({ kind }));
  }
}
