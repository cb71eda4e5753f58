import { Play, Save } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import type { DocumentVersion, SavedDocuments } from '../../../server/protocol/index.ts';
import { postYaml } from '../../api/client.ts';
import { useAction } from '../../api/use-action.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, LinkButton } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { PageHeader } from '../../ui/Page.tsx';
import { useEditorStore } from '../use-editor.ts';

export function EditorHead({ stored }: { stored: DocumentVersion }): ReactElement {
  const store = useEditorStore();
  const [version, setVersion] = useState(stored.version);
  const { run, error } = useAction();
  const save = (): void =>
    run(async () => {
      await postYaml<SavedDocuments>(`/documents?base=${version}`, store.getState().text());
      setVersion(version + 1);
    });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('keydown', (event) => onKeyDown(event), listening);
    return () => listening.abort();
  }, []);
  return (
    <div className="editor-head">
      <PageHeader
        title={stored.name}
        badges={<Badge>Version {version}</Badge>}
        actions={
          <>
            <output className="editor-outcome">{version > stored.version && `Saved as version ${version}.`}</output>
            {stored.kind === 'PhaseTemplate' && (
              <LinkButton href={`/start?${new URLSearchParams({ phase: stored.name })}`} icon={Play}>
                Start this phase
              </LinkButton>
            )}
            <Button variant="primary" icon={Save} onClick={save}>
              Save version
            </Button>
          </>
        }
      />
      <ErrorNotice error={error} title="Your text is still here, but it is not saved" />
    </div>
  );
}
