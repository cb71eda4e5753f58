import { useEffect, useState, type ReactElement } from 'react';
import { useParams } from 'wouter';
import { may, type DocumentVersion } from '../../server/protocol/index.ts';
import { getAll } from '../api/client.ts';
import { useIdentity } from '../api/session.ts';
import { useResource } from '../api/use-resource.ts';
import { LinkButton } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { EditorHead } from './drafts/EditorHead.tsx';
import { createEditorStore } from './editor-store.ts';
import { documentPath } from './library/kinds.ts';
import { EditorContext } from './use-editor.ts';
import { Workbench } from './Workbench.tsx';

function OpenDocument({ stored }: { stored: DocumentVersion }): ReactElement {
  const readOnly = !may(useIdentity()?.role ?? 'viewer', 'author');
  const [store] = useState(() => createEditorStore({ text: stored.text, fallback: stored.document, readOnly }));
  const { value: known } = useResource('/documents?content=true', 0, getAll<DocumentVersion>);
  useEffect(() => known && store.getState().setKnown(known.map(({ document }) => document)), [store, known]);
  return (
    <EditorContext value={store}>
      <div className="editor">
        <EditorHead stored={stored} />
        <Workbench />
      </div>
    </EditorContext>
  );
}

export default function EditorPage(): ReactElement | null {
  const { kind, name } = useParams<{ kind: string; name: string }>();
  const path = `/documents${documentPath({ kind, name })}`;
  const { value: stored, error } = useResource<DocumentVersion>(path);
  if (stored) return <OpenDocument key={path} stored={stored} />;
  return (
    error && (
      <Page narrow>
        <PageHeader title={name} actions={<LinkButton href="/library">Open the library</LinkButton>} />
        <ErrorNotice error={error} title="The document could not be opened" />
      </Page>
    )
  );
}
