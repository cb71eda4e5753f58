import { ShieldOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { may } from '../../server/protocol/index.ts';
import { useIdentity } from '../api/session.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { Nodes } from './Nodes.tsx';
import { Tokens } from './Tokens.tsx';
import { Users } from './Users.tsx';
import './admin.css';

export default function AdminPage(): ReactElement {
  const role = useIdentity()?.role ?? 'viewer';
  return (
    <Page>
      <PageHeader title="Users and tokens" subtitle="Every change here enters the audit trail." />
      {may(role, 'administer') ? (
        <>
          <Users />
          <Tokens />
          <Nodes />
        </>
      ) : (
        <EmptyState icon={ShieldOff} title="This page is for admins">
          You are signed in as {role}. Ask an admin for what you need.
        </EmptyState>
      )}
    </Page>
  );
}
