import { Check, Download, History, Pencil, Play, Save, Trash2, Users } from 'lucide-react';
import { useEffect, useEffectEvent, useId, useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import { useStore } from 'zustand';
import { useObstacle } from '../../api/session.ts';
import { useAction } from '../../api/use-action.ts';
import { PinnedTemplatesNotice } from '../../change/PinnedTemplatesNotice.tsx';
import { historyAddress } from '../../change/addresses.ts';
import { RejectionNotice } from '../../change/Decisions.tsx';
import { StatusBadge } from '../../change/StatusBadge.tsx';
import { SubmitButton } from '../../change/SubmitButton.tsx';
import { useVersions } from '../../change/use-versions.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, LinkButton } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { PageHeader } from '../../ui/Page.tsx';
import type { EditorState } from '../editor-store.ts';
import { ExportMenu } from '../library/ExportMenu.tsx';
import { download } from '../library/files.ts';
import { documentPath, kindOf } from '../library/kinds.ts';
import { TrailLinks } from '../sequence/TrailLinks.tsx';
import { useEditor } from '../use-editor.ts';
import { ConfirmDialog } from './ConfirmDialog.tsx';
import type { DraftKeeper, Fork, Standing } from './draft-keeper.ts';
import { DraftNotices } from './DraftNotices.tsx';
import { MergeDialog } from './MergeDialog.tsx';
import './drafts.css';

type Question = { about: 'discard' } | { about: 'name'; name: string } | { about: 'merge'; title: string; fork: Fork };

function errorObstacle({ remarks }: EditorState): string | null {
  const count = remarks.filter(({ severity }) => severity === 'error').length;
  if (count === 0) return null;
  return count === 1 ? 'Mend the error to save.' : `Mend the ${count} errors to save.`;
}

function DraftBadge({ unsent, failure, rival }: Standing): ReactElement {
  if (failure || rival)
    return (
      <Badge tone="warning" icon={Pencil}>
        Draft not saved
      </Badge>
    );
  return <Badge icon={Pencil}>{unsent ? 'Saving draft…' : 'Draft saved'}</Badge>;
}

/** While the text does not load, the last chart that did is not what the author has. */
function OtherFormats(): ReactElement | null {
  const document = useEditor((state) => (state.waiting ? null : state.document));
  const text = useEditor((state) => state.text);
  return document && <ExportMenu document={document} text={text} />;
}

function useSaveKey(save: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest('[role=dialog]')) return;
    save();
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('keydown', (event) => onKeyDown(event), listening);
    return () => listening.abort();
  }, []);
}

export function EditorHead({ keeper }: { keeper: DraftKeeper }): ReactElement {
  const { kind, name } = keeper.of;
  const { readOnly, text } = keeper.editor.getState();
  const standing = useStore(keeper.standing);
  const { base, changed, savedHere, others } = standing;
  const { versions, reload } = useVersions(keeper.of, base.version);
  const saved = versions?.find(({ version }) => version === base.version);
  const description = useEditor(({ document }) => document.spec.description);
  const errors = useEditor(errorObstacle);
  const barred = useObstacle('author');
  const [, navigate] = useLocation();
  const [question, setQuestion] = useState<Question | null>(null);
  const { run, busy, error, dismissError } = useAction();
  const reasonId = useId();
  const obstacle = barred ?? errors ?? (changed ? null : 'No changes to save.');
  const justSaved = savedHere && !changed;
  const close = (): void => setQuestion(null);

  const askToMerge = async (): Promise<void> => {
    const { rival, newer } = keeper.standing.getState();
    const title = rival ? 'Merge the draft from your other tab' : `Merge version ${newer?.version} by ${newer?.author}`;
    const fork = await keeper.fork();
    if (fork) setQuestion({ about: 'merge', title, fork });
  };
  // Asks the stores and not the last render, which the keystroke before Ctrl+S may not have reached.
  const save = (): void => {
    const editor = keeper.editor.getState();
    const from = keeper.standing.getState().base;
    if (barred || errorObstacle(editor) || editor.text() === from.text) return;
    const written = editor.document.metadata.name;
    if (written === name) run(async () => (await keeper.saveVersion()) || askToMerge());
    else setQuestion({ about: 'name', name: written });
  };
  useSaveKey(save);

  return (
    <div className="editor-head">
      <TrailLinks />
      <PageHeader
        title={name}
        subtitle={description}
        badges={
          <>
            <Badge>{kindOf(kind).one}</Badge>
            <Badge>{base.version === 0 ? 'New' : `Version ${base.version}`}</Badge>
            {saved && !changed && <StatusBadge of={saved} />}
            {readOnly && <Badge>Read-only</Badge>}
            {changed && <DraftBadge {...standing} />}
            {others.map(({ author }) => (
              <Badge key={author} icon={Users}>
                {author} has a draft
              </Badge>
            ))}
          </>
        }
        actions={
          <>
            <output className="editor-outcome" data-saved={justSaved}>
              {justSaved && <Check aria-hidden />}
              <span id={reasonId} className={changed || justSaved || barred ? undefined : 'editor-wide-only'}>
                {justSaved ? `Saved as version ${base.version}.` : obstacle}
              </span>
            </output>
            <Button
              variant="quiet"
              icon={Download}
              aria-label="Export"
              title="Export as YAML"
              onClick={() => download(name, text())}
            />
            <OtherFormats />
            {base.version > 0 && (
              <LinkButton href={historyAddress(keeper.of)} variant="quiet" icon={History}>
                <span className="editor-wide-only">History</span>
              </LinkButton>
            )}
            {saved && !changed && <SubmitButton of={saved} onSubmitted={reload} />}
            {changed && (
              <Button icon={Trash2} onClick={() => setQuestion({ about: 'discard' })}>
                Discard draft
              </Button>
            )}
            {!changed && kind === 'PhaseTemplate' && (
              <LinkButton href={`/start?${new URLSearchParams({ phase: name })}`} icon={Play}>
                Start this phase
              </LinkButton>
            )}
            {!changed && kind === 'Recipe' && (
              <LinkButton href={`/start?${new URLSearchParams({ recipe: name })}`} icon={Play}>
                Start a batch
              </LinkButton>
            )}
            <Button
              variant="primary"
              icon={Save}
              aria-disabled={obstacle !== null || busy}
              aria-describedby={reasonId}
              onClick={save}
            >
              Save version
            </Button>
          </>
        }
      />
      <ErrorNotice
        error={changed || saved?.pins.length ? error : null}
        title="Your text is still here, but it is no version yet"
        onDismiss={dismissError}
      />
      <DraftNotices keeper={keeper} onMerge={() => run(askToMerge)} />
      {saved && !changed && !readOnly && !standing.newer && (
        <PinnedTemplatesNotice recipe={saved} onSave={() => run(() => keeper.saveVersion())} />
      )}
      {saved && <RejectionNotice of={saved} />}
      {question?.about === 'merge' && <MergeDialog title={question.title} fork={question.fork} onClose={close} />}
      {question?.about === 'discard' && (
        <ConfirmDialog
          title="Discard this draft?"
          description={
            base.version === 0
              ? `${name} has no version yet, so nothing of it will be left.`
              : `${name} goes back to version ${base.version}. You can undo that until you leave this page.`
          }
          verb="Discard"
          variant="danger"
          onConfirm={() => keeper.discard().then(() => base.version === 0 && navigate('/library'))}
          onClose={close}
        />
      )}
      {question?.about === 'name' && (
        <ConfirmDialog
          title={`Save as a new document, ${question.name}?`}
          description={`The name in the text is no longer ${name}. Your draft becomes version 1 of ${question.name}, unless that name is taken.${base.version > 0 ? ` ${name} stays as it was last saved.` : ''}`}
          verb="Save as new"
          variant="primary"
          onConfirm={() =>
            keeper.saveAsNew().then(() => navigate(`/edit${documentPath({ kind, name: question.name })}`))
          }
          onClose={close}
        />
      )}
    </div>
  );
}
