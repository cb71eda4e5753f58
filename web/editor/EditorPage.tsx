import { useEffect, useLayoutEffect, useState, type ReactElement } from 'react';
import { useParams } from 'wouter';
import type { DocumentVersion, Identity } from '../../server/protocol/index.ts';
import { asError } from '../api/api-error.ts';
import { getAll } from '../api/client.ts';
import { useLink } from '../api/link.ts';
import { useIdentity } from '../api/session.ts';
import { useResource } from '../api/use-resource.ts';
import { LinkButton } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { autosave } from './drafts/autosave.ts';
import { DraftKeeper } from './drafts/draft-keeper.ts';
import { EditorHead } from './drafts/EditorHead.tsx';
import { openDocument } from './drafts/opening.ts';
import { EditorContext } from './use-editor.ts';
import { Workbench } from './Workbench.tsx';

function OpenDocument({
  kind,
  name,
  identity,
}: {
  kind: string;
  name: string;
  identity: Identity;
}): ReactElement | null {
  const [keeper, setKeeper] = useState<DraftKeeper>();
  const [error, setError] = useState<Error | null>(null);
  const returns = useLink((link) => link.returns);
  useEffect(() => {
    if (keeper) return undefined;
    let wanted = true;
    openDocument({ kind, name }, identity)
      .then((opening) => wanted && setKeeper(new DraftKeeper(opening)))
      .catch((thrown: unknown) => setError(asError(thrown)));
    return () => {
      wanted = false;
    };
  }, [kind, name, identity, keeper, returns]);
  useEffect(() => keeper && autosave(keeper), [keeper]);

  const library = useResource('/documents?content=true', 0, getAll<DocumentVersion>);
  const stored = library.value;
  const settled = Boolean(stored ?? library.error);
  useLayoutEffect(() => {
    if (settled) keeper?.editor.getState().setKnown(stored?.map(({ document }) => document) ?? []);
  }, [keeper, stored, settled]);

  if (!keeper) {
    return (
      error && (
        <Page narrow>
          <PageHeader title={name} actions={<LinkButton href="/library">Open the library</LinkButton>} />
          <ErrorNotice error={error} title="The document could not be opened" />
        </Page>
      )
    );
  }
  // All but phases name other documents, which would be reported as missing until the library has come.
  if (keeper.of.kind !== 'PhaseTemplate' && !settled) return null;
  return (
    <EditorContext value={keeper.editor}>
      <div className="editor">
        <EditorHead keeper={keeper} />
        <Workbench />
      </div>
    </EditorContext>
  );
}

export default function EditorPage(): ReactElement | null {
  const { kind, name } = useParams<{ kind: string; name: string }>();
  const identity = useIdentity();
  return (
    identity && <OpenDocument key={`${identity.user}/${kind}/${name}`} kind={kind} name={name} identity={identity} />
  );
}
