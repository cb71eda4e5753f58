/** Keeps the server's draft in step with an open document, and knows where it stands among the document's versions. */
import { createStore, type StoreApi } from 'zustand';
import { cleanText } from '../../../engine/documents/load.ts';
import { sameText } from '../../../engine/edit/bundle.ts';
import type { Revision } from '../../../engine/edit/history.ts';
import type { DocumentVersion, Draft, DraftSummary } from '../../../server/protocol/index.ts';
import { asError, hasStatus } from '../../api/api-error.ts';
import { postYaml } from '../../api/client.ts';
import { createEditorStore, type EditorStore } from '../editor-store.ts';
import type { DocumentKey } from '../library/kinds.ts';
import { discardDraft, getActivity, getDraft, getVersion, newId, postDraft } from './draft-requests.ts';
import { asBase, getBase, type Base, type Opening } from './opening.ts';
import type { UnsentShelf } from './unsent.ts';

export interface Standing {
  base: Base;
  /** The text is not its base's. Taken for granted from a keystroke until the text is next read. */
  changed: boolean;
  /** The server has yet to hear of the last change. */
  unsent: boolean;
  /** Why the draft is not saved. */
  failure: string | null;
  /** False when the browser had no room for what is unsent. */
  shelved: boolean;
  /** The base was saved from this page. */
  savedHere: boolean;
  /** A version after the base. */
  newer: DocumentVersion | null;
  /** This author's draft, as another tab has written it. Nothing is sent until it is merged. */
  rival: Draft | null;
  /** Other authors' drafts. */
  others: DraftSummary[];
}

/** Two texts that went apart, and what to do with their merge. */
export interface Fork {
  ancestor: string;
  mine: string;
  theirs: string;
  settle: (merged: string) => void;
}

type Stored = Pick<Draft, 'text' | 'base' | 'revision'>;

export class DraftKeeper {
  readonly of: DocumentKey;
  readonly user: string;
  readonly editor: EditorStore;
  readonly standing: StoreApi<Standing>;
  readonly #shelf: UnsentShelf;
  /** The draft as the server was last known to have it. */
  #stored: Stored | null;
  /** Its revision, and those of the writes since that were not answered: the text supersedes any of them. */
  #supersedes: string[];
  /** Undoing a merge goes back to the old base too. Otherwise a save would then drop the other's changes unasked. */
  #bases = new WeakMap<Revision, Base>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(opening: Opening) {
    const { base, stored } = opening;
    this.of = opening.of;
    this.user = opening.user;
    this.editor = createEditorStore(opening);
    this.#shelf = opening.shelf;
    this.#stored = stored;
    this.#supersedes = opening.supersedes;
    const quiet = { failure: null, shelved: true, savedHere: false, newer: null, rival: null, others: [] };
    this.standing = createStore<Standing>(() => ({ base, changed: false, unsent: false, ...quiet }));
    this.#rebase(base);
    this.editor.subscribe(({ revision }, before) => revision !== before.revision && this.#touch(revision));
  }

  /** Puts what is unsent in the browser's storage at once, and then sends it. */
  flush(): Promise<void> {
    if (this.standing.getState().unsent) this.#shelve();
    return this.#inTurn(() => this.#send());
  }

  /** Asks what others have done. While the server cannot be reached there is no news, and the frame says so. */
  look(): Promise<void> {
    return this.#inTurn(() => this.#look()).catch(() => undefined);
  }

  /** False if there is a newer version or another tab's draft to merge first. */
  saveVersion(): Promise<boolean> {
    const { text } = this.editor.getState().revision;
    const { base } = this.standing.getState();
    void this.flush();
    return this.#inTurn(async () => {
      if (this.standing.getState().rival) return false;
      try {
        await this.#postVersion(text, base.version);
        this.#bases = new WeakMap();
        this.#rebase({ version: base.version + 1, text });
      } catch (thrown) {
        if (!hasStatus(thrown, 409)) throw thrown;
        await this.#look();
        // Where there is none, an earlier try had landed.
        if (this.standing.getState().newer) return false;
      }
      this.standing.setState({ savedHere: true });
      await this.#send();
      return true;
    });
  }

  /** For a text that names another document. It is refused if that one exists, and otherwise ends this draft. */
  saveAsNew(): Promise<void> {
    const { text } = this.editor.getState().revision;
    void this.flush();
    return this.#inTurn(async () => {
      await this.#postVersion(text, 0);
      this.#end();
    });
  }

  /** Goes back to the base, which can be undone. A new document has none, so its page must close. */
  async discard(): Promise<void> {
    const { base } = this.standing.getState();
    if (base.version > 0) return this.adopt(base.text, base);
    await this.#inTurn(async () => {
      await discardDraft(this.of, this.#stored?.revision);
      this.#end();
    });
  }

  /** Makes `text` the draft on `base`, as one undo. */
  adopt(text: string, base: Base): Promise<void> {
    this.editor.getState().setText(text);
    this.#rebase(base);
    this.standing.setState({ savedHere: false });
    return this.flush();
  }

  async fork(): Promise<Fork | null> {
    const { base, newer, rival } = this.standing.getState();
    const mine = this.editor.getState().text();
    if (!rival) {
      if (!newer) return null;
      const theirs = asBase(newer);
      return { ancestor: base.text, mine, theirs: theirs.text, settle: (merged) => void this.adopt(merged, theirs) };
    }
    const theirBase = rival.base === base.version ? base : await getBase(this.of, rival.base);
    const [older, later] = theirBase.version < base.version ? [theirBase, base] : [base, theirBase];
    const settle = (merged: string): void => {
      this.#know(rival);
      void this.adopt(merged, later);
    };
    const shared = older === later && this.#stored?.base === base.version ? this.#stored : older;
    return { ancestor: shared.text, mine, theirs: cleanText(rival.text), settle };
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** On the path of every keystroke, so it does not read the text. */
  #touch(revision: Revision): void {
    const now = this.standing.getState();
    const base = this.#bases.get(revision) ?? now.base;
    this.#bases.set(revision, base);
    if (!now.changed || !now.unsent || base !== now.base) this.standing.setState({ base, changed: true, unsent: true });
  }

  #rebase(base: Base): void {
    const { newer } = this.standing.getState();
    this.#bases.set(this.editor.getState().revision, base);
    this.standing.setState({ base, newer: newer && newer.version > base.version ? newer : null });
    this.#assess();
  }

  /** Reads the text, and gives the draft that the server should have. */
  #assess(): Omit<Stored, 'revision'> | null {
    const { base } = this.standing.getState();
    const text = this.editor.getState().text();
    const changed = base.version === 0 || text !== base.text;
    const stored = this.#stored;
    const inStep = changed ? stored?.text === text && stored.base === base.version : stored === null;
    const unsent = !inStep || this.#supersedes.length > (stored ? 1 : 0);
    this.standing.setState({ changed, unsent, ...(!unsent && { failure: null, shelved: true }) });
    if (!unsent) this.#shelf.clear();
    return changed ? { text, base: base.version } : null;
  }

  #shelve(): void {
    const work = { text: this.editor.getState().text(), base: this.standing.getState().base.version };
    this.standing.setState({ shelved: this.#shelf.keep({ ...work, supersedes: this.#supersedes }) });
  }

  #know(stored: Stored | null): void {
    this.#stored = stored;
    this.#supersedes = stored ? [stored.revision] : [];
    this.standing.setState({ rival: null });
  }

  #end(): void {
    this.#shelf.clear();
    this.standing.setState({ unsent: false });
  }

  async #postVersion(text: string, base: number): Promise<void> {
    const query = new URLSearchParams({ base: String(base), ...(this.#stored && { draft: this.#stored.revision }) });
    await postYaml(`/documents?${query}`, text);
    this.#know(null);
  }

  async #send(): Promise<void> {
    if (!this.standing.getState().unsent) return;
    try {
      await this.#write().catch(async (thrown: unknown) => {
        if (!hasStatus(thrown, 409)) throw thrown;
        await this.#look();
        await this.#write();
      });
    } catch (thrown) {
      const failure = hasStatus(thrown, 0) ? 'There is no connection to the server.' : asError(thrown).message;
      this.standing.setState({ failure });
    }
  }

  async #write(): Promise<void> {
    const wanted = this.#assess();
    const { unsent, rival } = this.standing.getState();
    if (!unsent || rival) return;
    const [revision, replaces] = [newId(), this.#stored?.revision];
    this.#supersedes = [...this.#supersedes, revision];
    this.#shelve();
    await (wanted ? postDraft(this.of, { ...wanted, revision, replaces }) : discardDraft(this.of, replaces));
    this.#know(wanted && { ...wanted, revision });
    this.standing.setState({ failure: null });
    this.#assess();
  }

  async #look(): Promise<void> {
    const { version, drafts } = await getActivity(this.of);
    this.standing.setState({ others: drafts.filter(({ author }) => author !== this.user) });
    if (!this.editor.getState().readOnly) await this.#noteOwn(drafts.find(({ author }) => author === this.user));
    const { base, newer } = this.standing.getState();
    if (version <= (newer ?? base).version) return;
    const latest = await getVersion(this.of, version);
    const text = this.editor.getState().text();
    if (sameText(latest.text, text)) this.#rebase({ version, text });
    else this.standing.setState({ newer: latest });
  }

  async #noteOwn(own: DraftSummary | undefined): Promise<void> {
    const { rival, unsent } = this.standing.getState();
    if (own?.revision === (rival ?? this.#stored)?.revision) return;
    if (!own) {
      // It is not sent again until the next change, which would undo the other tab's discarding.
      if (this.#stored && !unsent)
        this.standing.setState({ failure: 'It was ended in another tab. Change it to keep it.' });
      return this.#know(null);
    }
    const draft = await getDraft(this.of);
    if (!this.#supersedes.includes(draft.revision) && draft.text !== this.editor.getState().text())
      return this.standing.setState({ rival: draft });
    this.#know(draft);
    this.#assess();
  }
}
