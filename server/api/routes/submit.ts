/** The steps that every request to a phase goes through. */
import type { Request, Signature } from '../../../engine/phase/io.ts';
import type { Principal } from '../../accounts/authenticator.ts';
import { Failure } from '../../failure.ts';
import type { Outcome } from '../../host/hosted-run.ts';
import type { Credentials } from '../../protocol/index.ts';
import { problemReply, type Reply } from '../problems.ts';
import { ok, type Call } from '../route.ts';

function replyTo({ verdict, view }: Outcome): Reply {
  return verdict.ok ? ok(view) : problemReply(Failure.of(verdict));
}

export async function submit(
  { site, receipt }: Call<unknown, unknown, unknown, Principal>,
  phase: string,
  request: Request,
): Promise<Reply> {
  return replyTo(await site.host.request(phase, request, (outcome) => receipt(replyTo(outcome))));
}

export function sign(
  { site, principal, address, body }: Call<unknown, unknown, { signature?: Credentials }, Principal>,
  meaning: string,
  subject: object,
): Promise<Signature> {
  return site.authenticator.sign(body.signature, { principal, address, meaning, subject });
}
