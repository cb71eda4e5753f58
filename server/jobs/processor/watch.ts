import { sql } from 'kysely';
import type { Database } from '../../store/schema.ts';

export interface JobNews {
  /** The scopes whose streams have grown, or whose publication was reset. */
  changed: string[];
  /** Those that are new, or differently configured. */
  configured: string[];
  /** Those in which a call was refused. */
  refused: string[];
}

interface Counts {
  progress: number;
  configurations: number;
}

/** Finds what has been committed since its last look, on whichever node. */
export class JobWatch {
  readonly #db: Database;
  #scopes = new Map<string, Counts>();
  #total = 0;
  #refusal = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Every count only grows, so one row tells whether there is anything to read. */
  async look(): Promise<JobNews> {
    const { total, refusal } = await this.#db
      .selectFrom('jobScopes')
      .select(sql<number>`cast(coalesce(sum(1 + head + resets + configurations), 0) as bigint)`.as('total'))
      .select(sql<number>`(select coalesce(max(seq), 0) from "jobRefusals")`.as('refusal'))
      .executeTakeFirstOrThrow();
    const [scopes, refused] = await Promise.all([
      total === this.#total ? this.#scopes : this.#readScopes(),
      refusal === this.#refusal ? [] : this.#readRefused(),
    ]);
    const differing = (count: keyof Counts): string[] =>
      [...scopes].flatMap(([scope, counts]) => (counts[count] === this.#scopes.get(scope)?.[count] ? [] : scope));
    const news = { changed: differing('progress'), configured: differing('configurations'), refused };
    [this.#scopes, this.#total, this.#refusal] = [scopes, total, refusal];
    return news;
  }

  async #readScopes(): Promise<Map<string, Counts>> {
    const rows = await this.#db.selectFrom('jobScopes').select(['scope', 'head', 'resets', 'configurations']).execute();
    return new Map(
      rows.map(({ scope, head, resets, configurations }) => [scope, { progress: head + resets, configurations }]),
    );
  }

  async #readRefused(): Promise<string[]> {
    const later = this.#db.selectFrom('jobRefusals').where('seq', '>', this.#refusal);
    return (await later.select('scope').distinct().execute()).map(({ scope }) => scope);
  }
}
