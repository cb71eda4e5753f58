import { Library, SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'wouter';
import type { DocumentSummary } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { getAll } from '../api/client.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Input } from '../ui/Field.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { documentPath, KINDS } from './library/kinds.ts';
import './library/library.css';

function matches({ kind, name, description, author }: DocumentSummary, search: string): boolean {
  const text = `${kind} ${name} ${description} ${author}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function Shelf({ title, documents }: { title: string; documents: DocumentSummary[] }): ReactElement | null {
  if (documents.length === 0) return null;
  return (
    <Panel title={title} aside={<span className="muted small">{documents.length}</span>}>
      <table className="table library-table">
        <thead>
          <tr>
            <th>Name</th>
            <th>Description</th>
            <th className="number">Version</th>
            <th>Saved by</th>
            <th>Saved</th>
          </tr>
        </thead>
        <tbody>
          {documents.map((document) => (
            <tr key={document.name}>
              <th scope="row">
                <Link href={`/edit${documentPath(document)}`}>{document.name}</Link>
              </th>
              <td>{document.description}</td>
              <td className="number">{document.version}</td>
              <td className="muted">{document.author}</td>
              <td className="muted">
                <Time at={document.createdAt} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

export default function LibraryPage(): ReactElement {
  const { value: documents, error } = useResource('/documents', 0, getAll<DocumentSummary>);
  const [query, setQuery] = useSearchParams();
  const search = query.get('search') ?? '';
  const found = (documents ?? []).filter((document) => matches(document, search));
  found.sort((a, b) => a.name.localeCompare(b.name));
  return (
    <Page>
      <PageHeader
        title="Library"
        subtitle="The latest version of every stored document."
        actions={
          <Input
            type="search"
            className="library-search"
            aria-label="Search the library"
            placeholder="Search names and descriptions"
            value={search}
            onChange={({ target }) => setQuery(target.value ? { search: target.value } : {}, { replace: true })}
          />
        }
      />
      <ErrorNotice error={error} title="The library could not be loaded" />
      {documents?.length === 0 && (
        <EmptyState icon={Library} title="The library is empty">
          Send YAML documents to <code>POST /api/v1/documents</code>, or start the server with <code>--demo</code>.
        </EmptyState>
      )}
      {documents && documents.length > 0 && found.length === 0 && (
        <EmptyState icon={SearchX} title={`Nothing matches “${search}”`}>
          Try fewer words, or a part of a name.
        </EmptyState>
      )}
      {KINDS.map(({ kind, many }) => (
        <Shelf key={kind} title={many} documents={found.filter((document) => document.kind === kind)} />
      ))}
    </Page>
  );
}
