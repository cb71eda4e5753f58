import { lazy, type ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { SessionGate } from '../account/SessionGate.tsx';
import { Frame } from './Frame.tsx';
import { NotFound } from './NotFound.tsx';

const LibraryPage = lazy(() => import('../editor/LibraryPage.tsx'));
const EditorPage = lazy(() => import('../editor/EditorPage.tsx'));

export function App(): ReactElement {
  return (
    <SessionGate>
      <Frame>
        <Switch>
          <Route path="/library" component={LibraryPage} />
          <Route path="/edit/:kind/:name" component={EditorPage} />
          <Route component={NotFound} />
        </Switch>
      </Frame>
    </SessionGate>
  );
}
