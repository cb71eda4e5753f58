import { useState, type ReactElement } from 'react';
import { useParams } from 'wouter';
import type { DocumentVersion } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { CodeEditor } from '../code/CodeEditor.tsx';
import { Badge } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { documentPath, KINDS } from './kinds.ts';
import { PhaseEditor } from './PhaseEditor.tsx';
import './editor.css';

function DocumentText({ stored }: { stored: DocumentVersion }): ReactElement {
  const { kind, name, version, description, text } = stored;
  return (
    <div className="editor">
      <div className="editor-head">
        <PageHeader
          title={name}
          subtitle={description}
          badges={
            <>
              <Badge>{KINDS.find((entry) => entry.kind === kind)?.one}</Badge>
              <Badge>Version {version}</Badge>
            </>
          }
          actions={<span className="muted small">Read-only: only phases are edited here.</span>}
        />
      </div>
      <CodeEditor key={version} label={`YAML of ${name}`} language="yaml" initialText={text} problems={[]} />
    </div>
  );
}

export default function EditorPage(): ReactElement | null {
  const { kind, name } = useParams<{ kind: string; name: string }>();
  const path = `/documents${documentPath({ kind, name })}`;
  const { value: fetched, error } = useResource<DocumentVersion>(path);
  /** Each time the author gives up their text for another's, the editor starts afresh from that version. */
  const [adopted, setAdopted] = useState<{ path: string; stored: DocumentVersion }>();
  const own = adopted?.path === path ? adopted.stored : undefined;
  const stored = own ?? fetched;

  if (!stored) {
    return (
      error && (
        <Page narrow>
          <PageHeader title={name} actions={<LinkButton href="/library">Open the library</LinkButton>} />
          <ErrorNotice error={error} title="The document could not be opened" />
        </Page>
      )
    );
  }
  if (stored.document.kind !== 'PhaseTemplate') return <DocumentText key={path} stored={stored} />;
  return (
    <PhaseEditor
      key={`${path}/${own?.version}`}
      stored={stored}
      storedSpec={stored.document.spec}
      onAdopt={(theirs) => setAdopted({ path, stored: theirs })}
    />
  );
}
