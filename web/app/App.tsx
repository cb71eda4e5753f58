import { lazy, type ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { SessionGate } from '../account/SessionGate.tsx';
import { AlarmsPage } from '../operate/alarms/AlarmsPage.tsx';
import { OverviewPage } from '../operate/overview/OverviewPage.tsx';
import { InboxPage } from '../operate/prompts/InboxPage.tsx';
import { StartPage } from '../operate/start/StartPage.tsx';
import { ControlGapsPage } from '../review/ControlGapsPage.tsx';
import { Frame } from './Frame.tsx';
import { NotFound } from '../ui/NotFound.tsx';

const PhasePage = lazy(() => import('../operate/phase/PhasePage.tsx'));
const LibraryPage = lazy(() => import('../editor/LibraryPage.tsx'));
const EditorPage = lazy(() => import('../editor/EditorPage.tsx'));

export function App(): ReactElement {
  return (
    <SessionGate>
      <Frame>
        <Switch>
          <Route path="/overview" component={OverviewPage} />
          <Route path="/start" component={StartPage} />
          <Route path="/phases/:id">{({ id }) => <PhasePage key={id} id={id} />}</Route>
          <Route path="/prompts" component={InboxPage} />
          <Route path="/alarms" component={AlarmsPage} />
          <Route path="/control-gaps" component={ControlGapsPage} />
          <Route path="/library" component={LibraryPage} />
          <Route path="/edit/:kind/:name" component={EditorPage} />
          <Route component={NotFound} />
        </Switch>
      </Frame>
    </SessionGate>
  );
}
