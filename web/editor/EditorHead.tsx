import { Check, Download, Pencil, Play, Save } from 'lucide-react';
import { useEffect, useEffectEvent, useId, type ReactElement } from 'react';
import type { Problem } from '../../engine/documents/problem.ts';
import { may, type DocumentVersion } from '../../server/protocol/index.ts';
import { useIdentity, useObstacle } from '../api/session.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, LinkButton } from '../ui/Button.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { PageHeader } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import type { WorkingCopy } from './use-working-copy.ts';

interface EditorHeadProps {
  name: string;
  description: string | undefined;
  copy: WorkingCopy;
  problems: readonly Problem[];
  onAdopt: (theirs: DocumentVersion) => void;
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  Object.assign(document.createElement('a'), { href, download: `${name}.yaml` }).click();
  URL.revokeObjectURL(href);
}

interface ConflictProps extends Pick<EditorHeadProps, 'copy' | 'onAdopt'> {
  theirs: DocumentVersion;
  blocked: boolean;
}

function Conflict({ theirs, copy, blocked, onAdopt }: ConflictProps): ReactElement {
  const { name, version, author, createdAt } = theirs;
  const adopt = (): void => {
    copy.abandon();
    onAdopt(theirs);
  };
  return (
    <Notice
      tone="warning"
      title={`Not saved: ${author} saved version ${version} while you were editing`}
      action={
        <div className="row">
          <Button size="small" icon={Download} onClick={() => download(name, copy.text)}>
            Download mine
          </Button>
          <Button size="small" onClick={adopt}>
            Discard mine and open version {version}
          </Button>
          <Button size="small" disabled={blocked} onClick={() => copy.save(version)}>
            Save mine as version {version + 1}
          </Button>
        </div>
      }
    >
      Your text is still here. It lacks their changes of <Time at={createdAt} />.
    </Notice>
  );
}

function errorObstacle(problems: readonly Problem[]): string | null {
  const count = problems.filter(({ severity }) => severity === 'error').length;
  if (count === 0) return null;
  return count === 1 ? 'Mend the error to save.' : `Mend the ${count} errors to save.`;
}

export function EditorHead({ name, description, copy, problems, onAdopt }: EditorHeadProps): ReactElement {
  const reasonId = useId();
  const mayEdit = may(useIdentity()?.role ?? 'viewer', 'author');
  const obstacle = useObstacle('author') ?? errorObstacle(problems) ?? (copy.changed ? null : 'No changes to save.');
  const blocked = obstacle !== null || copy.saving;
  const save = (): void => {
    if (!blocked) copy.save();
  };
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
        title={name}
        subtitle={description}
        badges={
          <>
            <Badge>Version {copy.base.version}</Badge>
            {copy.changed && <Badge icon={Pencil}>Unsaved changes</Badge>}
            {!mayEdit && <Badge>Read-only</Badge>}
          </>
        }
        actions={
          <>
            <output id={reasonId} className="editor-outcome" data-saved={copy.justSaved}>
              {copy.justSaved && <Check aria-hidden />}
              {copy.justSaved ? `Saved as version ${copy.base.version}.` : obstacle}
            </output>
            {!copy.changed && (
              <LinkButton href={`/start?${new URLSearchParams({ phase: name })}`} icon={Play}>
                Start this phase
              </LinkButton>
            )}
            <Button variant="primary" icon={Save} aria-disabled={blocked} aria-describedby={reasonId} onClick={save}>
              Save version
            </Button>
          </>
        }
      />
      <ErrorNotice error={copy.changed ? copy.error : null} title="Your text is still here, but it is not saved" />
      {copy.conflict && <Conflict theirs={copy.conflict} copy={copy} blocked={blocked} onAdopt={onAdopt} />}
    </div>
  );
}
