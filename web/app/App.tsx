import { lazy, type ReactElement } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { splitPhaseId } from '../../server/protocol/index.ts';
import { SessionGate } from '../account/SessionGate.tsx';
import { AlarmsPage } from '../operate/alarms/AlarmsPage.tsx';
import { batchAddress } from '../operate/batch/addresses.ts';
import { BatchesPage } from '../operate/batch/BatchesPage.tsx';
import { OverviewPage } from '../operate/overview/OverviewPage.tsx';
import { InboxPage } from '../operate/prompts/InboxPage.tsx';
import { StartPage } from '../operate/start/StartPage.tsx';
import { Frame } from './Frame.tsx';
import { NotFound } from '../ui/NotFound.tsx';

const BatchPage = lazy(() => import('../operate/batch/BatchPage.tsx'));
const PhasePage = lazy(() => import('../operate/phase/PhasePage.tsx'));
const JobsPage = lazy(() => import('../jobs/JobsPage.tsx'));
const JobPage = lazy(() => import('../jobs/JobPage.tsx'));
const NewOrderPage = lazy(() => import('../jobs/NewOrderPage.tsx'));
const LotsPage = lazy(() => import('../review/LotsPage.tsx'));
const LotPage = lazy(() => import('../review/LotPage.tsx'));
const ControlGapsPage = lazy(() => import('../review/ControlGapsPage.tsx'));
const GapPage = lazy(() => import('../review/GapPage.tsx'));
const RecordPage = lazy(() => import('../record/RecordPage.tsx'));
const AuditPage = lazy(() => import('../audit/AuditPage.tsx'));
const LibraryPage = lazy(() => import('../editor/LibraryPage.tsx'));
const HistoryPage = lazy(() => import('../change/HistoryPage.tsx'));
const ApprovalsPage = lazy(() => import('../change/ApprovalsPage.tsx'));
const ApprovalPage = lazy(() => import('../change/ApprovalPage.tsx'));
const EditorPage = lazy(() => import('../editor/EditorPage.tsx'));
const AdminPage = lazy(() => import('../admin/AdminPage.tsx'));
const AccountPage = lazy(() => import('../admin/AccountPage.tsx'));

export function App(): ReactElement {
  return (
    <SessionGate>
      <Frame>
        <Switch>
          <Route path="/overview" component={OverviewPage} />
          <Route path="/start" component={StartPage} />
          <Route path="/batches" component={BatchesPage} />
          <Route path="/batches/:id/*?">
            {({ id, '*': path }: { id: string; '*'?: string }) => <BatchPage id={id} path={path} />}
          </Route>
          <Route path="/phases/:id">{({ id }) => <AnyPhase id={id} />}</Route>
          <Route path="/jobs" component={JobsPage} />
          <Route path="/jobs/new" component={NewOrderPage} />
          <Route path="/jobs/:scope/:id">{({ scope, id }) => <JobPage scope={scope} id={id} />}</Route>
          <Route path="/prompts" component={InboxPage} />
          <Route path="/alarms" component={AlarmsPage} />
          <Route path="/control-gaps" component={ControlGapsPage} />
          <Route path="/control-gaps/:id">{({ id }) => <GapPage id={id} />}</Route>
          <Route path="/review" component={LotsPage} />
          <Route path="/review/:batch">{({ batch }) => <LotPage id={batch} />}</Route>
          <Route path="/records/:batch">{({ batch }) => <RecordPage batch={batch} />}</Route>
          <Route path="/library" component={LibraryPage} />
          <Route path="/edit/:kind/:name" component={EditorPage} />
          <Route path="/history/:kind/:name">{({ kind, name }) => <HistoryPage kind={kind} name={name} />}</Route>
          <Route path="/approvals" component={ApprovalsPage} />
          <Route path="/approvals/:kind/:name/:version">
            {({ kind, name, version }) => <ApprovalPage kind={kind} name={name} version={version} />}
          </Route>
          <Route path="/admin" component={AdminPage} />
          <Route path="/account" component={AccountPage} />
          <Route path="/audit" component={AuditPage} />
          <Route component={NotFound} />
        </Switch>
      </Frame>
    </SessionGate>
  );
}

/** A phase of a batch is shown within its batch. */
function AnyPhase({ id }: { id: string }): ReactElement {
  const { run, path } = splitPhaseId(id);
  return path === null ? <PhasePage key={id} id={id} /> : <Redirect to={batchAddress(run, path)} replace />;
}
