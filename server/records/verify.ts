import type { BatchEntry } from '../../engine/batch/index.ts';
import type { ChainState } from '../protocol/index.ts';
import { linkHash, NO_HEAD, sha256, SITE, type SiteEntry } from '../store/chain.ts';
import { paged, PAGE_ROWS } from '../store/paged.ts';
import { DORMANT_STATES, originHash } from '../store/run-writes.ts';
import { fromJson, type Database, type Schema } from '../store/schema.ts';

export type Verification = Omit<ChainState, 'checkedAt'>;

type Link = Schema['siteChain'];

/** Follows one chain, and gives up at its first broken link, since all that follows rests on it. */
class ChainWalk {
  seq = 0;
  head = NO_HEAD;
  fault: string | undefined;
  readonly #chain: string;

  constructor(chain: string) {
    this.#chain = chain;
  }

  follow({ seq, entry, hash }: Link): boolean {
    if (seq !== this.seq + 1) this.fault = `entry ${this.seq + 1} is missing`;
    else if (hash !== linkHash(this.head, this.#chain, seq, entry)) this.fault = `entry ${seq} was altered`;
    else [this.seq, this.head] = [seq, hash];
    return !this.fault;
  }
}

/** What the site chain says of a run. */
interface Pins {
  origin?: string;
  heads: Map<number, string>;
}

/** A server may be writing meanwhile. Each check looks only at rows that were committed before its evidence was read. */
class Verifier {
  readonly result: Verification = { faults: [], runs: 0, journalEntries: 0, siteEntries: 0, head: NO_HEAD };
  readonly #db: Database;
  readonly #site = new ChainWalk(SITE);
  readonly #pins = new Map<string, Pins>();
  readonly #versions = new Map<string, Extract<SiteEntry, { type: 'version' }>>();
  readonly #soundPlans = new Set<string>();
  #anchor: string | undefined;

  constructor(db: Database, anchor: string | undefined) {
    this.#db = db;
    this.#anchor = anchor;
  }

  async verify(): Promise<void> {
    const { faults } = this.result;
    await this.#followSite();
    if (!this.#site.fault) {
      const [runs, versions] = [new Set(this.#pins.keys()), new Set(this.#versions.keys())];
      await this.#checkRuns(runs);
      await this.#checkVersions(versions);
      for (const id of runs) faults.push(`Run ${id} is missing`);
      for (const version of versions) faults.push(`${version} is missing`);
    }
    if (this.#site.fault) faults.push(`The site chain's ${this.#site.fault}`);
    if (this.#anchor !== undefined) faults.push(`The anchor ${this.#anchor} is not in the site chain`);
    this.result.siteEntries = this.#site.seq;
    this.result.head = this.#site.head;
  }

  async verifyRun(id: string): Promise<void> {
    const run = await this.#db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
    await this.#followSite();
    const fault = run ? await this.#runFault(run) : 'it is missing';
    if (this.#site.fault) this.result.faults.push(`The site chain's ${this.#site.fault}`);
    else if (fault) this.result.faults.push(`Run ${id}: ${fault}`);
  }

  /** Goes on from where it stopped, so it can be called again to catch up. */
  async #followSite(): Promise<void> {
    const links = paged<Link>(() =>
      this.#db
        .selectFrom('siteChain')
        .selectAll()
        .where('seq', '>', this.#site.seq)
        .orderBy('seq')
        .limit(PAGE_ROWS)
        .execute(),
    );
    for await (const link of links) {
      if (!this.#site.follow(link)) return;
      if (link.hash === this.#anchor) this.#anchor = undefined;
      const fact = fromJson<SiteEntry>(link.entry);
      if (fact.type === 'version') this.#versions.set(versionName(fact), fact);
      if (fact.type !== 'run-created' && fact.type !== 'run-head') continue;
      const pins: Pins = this.#pins.get(fact.run) ?? { heads: new Map() };
      if (fact.type === 'run-created') pins.origin = fact.origin;
      pins.heads.set(fact.journalSeq, fact.head);
      this.#pins.set(fact.run, pins);
    }
  }

  async #checkRuns(unseen: Set<string>): Promise<void> {
    const runs = paged<Schema['runs']>(async (last) => {
      const rows = await this.#db
        .selectFrom('runs')
        .selectAll()
        .where('id', '>', last?.id ?? '')
        .orderBy('id')
        .limit(100)
        .execute();
      await this.#followSite();
      return rows;
    });
    for await (const run of runs) {
      unseen.delete(run.id);
      this.result.runs++;
      const fault = await this.#runFault(run);
      if (fault) this.result.faults.push(`Run ${run.id}: ${fault}`);
    }
    const strays = await this.#db
      .selectFrom('journal')
      .leftJoin('runs', 'runs.id', 'runId')
      .select('runId')
      .distinct()
      .where((where) => where.or([where('runs.id', 'is', null), where('seq', '>', where.ref('journalSeq'))]))
      .execute();
    for (const { runId } of strays) this.result.faults.push(`Run ${runId}: its journal has entries past its head`);
  }

  async #runFault(run: Schema['runs']): Promise<string | undefined> {
    const pins = this.#pins.get(run.id);
    if (pins?.origin !== originHash(run)) return 'its creation is not as the site chain has it';
    const walk = new ChainWalk(run.id);
    const links = paged<Schema['journal']>(() =>
      this.#db
        .selectFrom('journal')
        .selectAll()
        .where('runId', '=', run.id)
        .where('seq', '>', walk.seq)
        .where('seq', '<=', run.journalSeq)
        .orderBy('seq')
        .limit(PAGE_ROWS)
        .execute(),
    );
    for await (const link of links) {
      if (!walk.follow(link)) return `journal ${walk.fault}`;
      if ((pins.heads.get(link.seq) ?? link.hash) !== link.hash)
        return `its journal was rewritten up to entry ${link.seq}`;
      if (link.path !== (fromJson<BatchEntry>(link.entry).path ?? null))
        return `journal entry ${link.seq} is filed under another element`;
      this.result.journalEntries++;
    }
    if (walk.seq !== run.journalSeq) return `journal entry ${walk.seq + 1} is missing`;
    if (walk.head !== run.journalHead) return `its journal does not end at its head, after entry ${walk.seq}`;
    const cutShort = await this.#cutShort(run.id, pins);
    if (cutShort) return cutShort;
    if (DORMANT_STATES.includes(run.state) && !pins.heads.has(walk.seq))
      return `its final head, at entry ${walk.seq}, is not in the site chain`;
    return this.#planFault(run.planHash);
  }

  /** A head that is pinned past the run's own is in order only if the run has gone on since its row was read. */
  async #cutShort(id: string, pins: Pins): Promise<string | undefined> {
    const { journalSeq } = await this.#db
      .selectFrom('runs')
      .select('journalSeq')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    return [...pins.heads.keys()].some((seq) => seq > journalSeq)
      ? `its journal was cut short after entry ${journalSeq}`
      : undefined;
  }

  async #planFault(hash: string): Promise<string | undefined> {
    if (this.#soundPlans.has(hash)) return undefined;
    const row = await this.#db.selectFrom('plans').select('plan').where('hash', '=', hash).executeTakeFirst();
    if (!row || sha256(row.plan) !== hash) return 'its plan is missing or was altered';
    this.#soundPlans.add(hash);
    return undefined;
  }

  async #checkVersions(unseen: Set<string>): Promise<void> {
    const keys = await this.#db.selectFrom('documents').select(['kind', 'name', 'version']).execute();
    await this.#followSite();
    for (const key of keys) {
      const { text, document, author, createdAt } = await this.#db
        .selectFrom('documents')
        .select(['text', 'document', 'author', 'createdAt'])
        .where((where) => where.and(key))
        .executeTakeFirstOrThrow();
      const name = versionName(key);
      unseen.delete(name);
      const fact = this.#versions.get(name);
      const asSaved = fact?.textHash === sha256(text) && fact.actor === author && fact.at === createdAt;
      if (!asSaved || (fact.documentHash !== undefined && fact.documentHash !== sha256(document)))
        this.result.faults.push(`${name} is not as the site chain has it`);
    }
  }
}

function versionName({ kind, name, version }: { kind: string; name: string; version: number }): string {
  return `${kind} ${name}, version ${version},`;
}

/** Checks every chain, and all that the site chain pins. `anchor` is a head from an earlier time. */
export async function verifyChains(db: Database, anchor?: string): Promise<Verification> {
  const verifier = new Verifier(db, anchor);
  await verifier.verify();
  return verifier.result;
}

/** Checks one run's journal and plan, and the site chain that pins them. */
export async function verifyRunChain(db: Database, id: string): Promise<string[]> {
  const verifier = new Verifier(db, undefined);
  await verifier.verifyRun(id);
  return verifier.result.faults;
}
