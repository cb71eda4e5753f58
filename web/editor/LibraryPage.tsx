import { Download, Library, Plus, SearchX, Upload } from 'lucide-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { useSearchParams } from 'wouter';
import { bundleTexts } from '../../engine/edit/bundle.ts';
import { nounOf } from '../../engine/edit/kinds.ts';
import { neededBy, usedBy } from '../../engine/edit/used-by.ts';
import { may, type DocumentVersion } from '../../server/protocol/index.ts';
import { useTopic } from '../api/live.ts';
import { useIdentity } from '../api/session.ts';
import { useAction } from '../api/use-action.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Input, Select } from '../ui/Field.tsx';
import { GuardedButton } from '../ui/GuardedButton.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { useDraftWrites } from './drafts/draft-requests.ts';
import { arrivalsOf } from './library/arrivals.ts';
import { getEntries, matches } from './library/entries.ts';
import { download, readFiles } from './library/files.ts';
import { ImportDialog, type Import } from './library/ImportDialog.tsx';
import { counted, kindNamed, kindOf, KINDS } from './library/kinds.ts';
import { NewDialog, type NewDocument } from './library/NewDialog.tsx';
import { Shelf } from './library/Shelf.tsx';
import { useFileDrop } from './library/use-file-drop.ts';
import './library/library.css';

const SUBTITLE = 'The latest version of every document, and who is working on it.';
const DROP_HINT = 'Drop YAML or PLCopen XML files here to bring them in.';

export default function LibraryPage(): ReactElement {
  const mayAuthor = may(useIdentity()?.role ?? 'viewer', 'author');
  const [imports, setImports] = useState(0);
  const { value: entries, error } = useResource('/documents', imports + useDraftWrites(), getEntries);
  const usesOf = useMemo(() => usedBy((entries ?? []).flatMap(({ latest }) => latest?.document ?? [])), [entries]);
  const owners = (useTopic('units') ?? []).flatMap(({ owner }) => owner ?? []);
  const running = [...new Map(owners.map((owner) => [owner.id, owner])).values()];

  const [query, setQuery] = useSearchParams();
  const search = query.get('search') ?? '';
  const only = kindNamed(query.get('kind'));
  const filter = (change: { search: string } | { kind: string }): void =>
    setQuery(
      new URLSearchParams(Object.entries({ search, kind: only ?? '', ...change }).filter(([, value]) => value)),
      { replace: true },
    );
  const found = (entries ?? []).filter((entry) => (!only || entry.kind === only) && matches(entry, search));
  const exported = found.flatMap(({ latest }) => latest?.text ?? []);

  const exportWhole = (version: DocumentVersion): void => {
    const texts = new Map((entries ?? []).flatMap(({ latest }) => (latest ? [[latest.document, latest.text]] : [])));
    const needed = neededBy(version.document, [...texts.keys()]).flatMap((document) => texts.get(document) ?? []);
    download(version.name, bundleTexts([version.text, ...needed]));
  };

  const [creating, setCreating] = useState<NewDocument | null>(null);
  const [importing, setImporting] = useState<Import | null>(null);
  const reading = useAction();
  const picker = useRef<HTMLInputElement>(null);
  const read = (files: File[]): void =>
    reading.run(async () => {
      const { texts, ...remarks } = await readFiles(files);
      setImporting({ arrivals: arrivalsOf(texts, await getEntries()), ...remarks });
    });
  const dropping = useFileDrop(mayAuthor && !importing && !creating, read);
  const endImport = (): void => {
    setImporting(null);
    setImports(imports + 1);
  };

  return (
    <Page>
      <PageHeader title="Library" subtitle={mayAuthor ? `${SUBTITLE} ${DROP_HINT}` : SUBTITLE} />
      {mayAuthor && (
        <div className="row library-new">
          {KINDS.map((kind) => (
            <Button key={kind} icon={Plus} onClick={() => setCreating({ kind })}>
              New {nounOf(kind)}
            </Button>
          ))}
        </div>
      )}
      <div className="row library-tools">
        <Input
          type="search"
          aria-label="Search the library"
          placeholder="Search names, descriptions and authors"
          value={search}
          onChange={({ target }) => filter({ search: target.value })}
        />
        <Select aria-label="Kind" value={only ?? ''} onChange={({ target }) => filter({ kind: target.value })}>
          <option value="">All kinds</option>
          {KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {kindOf(kind).many}
            </option>
          ))}
        </Select>
        {mayAuthor && (
          <Button
            icon={Upload}
            title="Choose YAML, JSON or PLCopen XML files, or drop them on this page"
            onClick={() => picker.current?.click()}
          >
            Import
          </Button>
        )}
        <GuardedButton
          icon={Download}
          explainAt="end"
          obstacle={exported.length === 0 ? 'No listed document has a version.' : null}
          onClick={() => download('library', bundleTexts(exported))}
        >
          Export {counted(exported.length, 'document')}
        </GuardedButton>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".yaml,.yml,.json,.xml"
        multiple
        hidden
        onChange={({ target }) => {
          read([...(target.files ?? [])]);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
      <ErrorNotice error={error} title="The library could not be loaded" />
      <ErrorNotice error={reading.error} title="Nothing was imported" onDismiss={reading.dismissError} />
      {entries?.length === 0 && (
        <EmptyState icon={Library} title="The library is empty">
          {mayAuthor
            ? 'Make a new phase, or drop YAML or PLCopen XML files here to import them.'
            : 'Ask an author to add a phase.'}
        </EmptyState>
      )}
      {entries && entries.length > 0 && found.length === 0 && (
        <EmptyState icon={SearchX} title={search ? `Nothing matches “${search}”` : 'There is nothing of this kind'}>
          Try fewer words, a part of a name, or all kinds.
        </EmptyState>
      )}
      {KINDS.map((kind) => (
        <Shelf
          key={kind}
          kind={kind}
          entries={found.filter((entry) => entry.kind === kind)}
          usesOf={usesOf}
          running={running}
          onExportWhole={exportWhole}
          onDuplicate={mayAuthor ? (original) => setCreating({ kind, original }) : null}
        />
      ))}
      {dropping && <div className="library-drop">Drop YAML, JSON or PLCopen XML files to see what is in them</div>}
      {creating && entries && <NewDialog {...creating} entries={entries} onClose={() => setCreating(null)} />}
      {importing && <ImportDialog {...importing} onClose={endImport} />}
    </Page>
  );
}
