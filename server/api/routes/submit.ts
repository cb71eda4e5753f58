/** The steps that every request to a phase or a batch goes through. */
import type { Request, Signature } from '../../../engine/phase/io.ts';
import { actorOf, type Principal } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import { OUTCOME, type Outcome } from '../../host/callers.ts';
import type { Order } from '../../host/host.ts';
import type { Target } from '../../host/targets.ts';
import type { Credentials, Permission } from '../../protocol/index.ts';
import type { Act } from '../../store/site-writes.ts';
import { replyTo, type Reply } from '../problems.ts';
import type { Call } from '../route.ts';

export type SignedInCall = Call<unknown, unknown, unknown, Principal>;

function created({ view }: Outcome<unknown>): Reply {
  return { status: 201, body: view };
}

export async function create(
  { site, receipt }: SignedInCall,
  order: Order,
  targetOf: (id: string) => Target<unknown>,
): Promise<Reply> {
  return created(await site.host.create(order, targetOf, (outcome) => receipt(created(outcome))));
}

export async function submit(
  { site, receipt }: SignedInCall,
  target: Target<unknown>,
  request: Request,
): Promise<Reply> {
  return replyTo(await site.host.request(target, request, receipt({ status: OUTCOME })));
}

export function sign(
  { site, principal, address, body }: Call<unknown, unknown, { signature?: Credentials }, Principal>,
  meaning: string,
  subject: object,
  needs: Permission = 'operate',
): Promise<Signature> {
  return site.authenticator.sign(body.signature, { principal, address, meaning, subject, needs });
}

/** Who asks, and when, as the site chain records it. */
export function actOf({ site, principal }: Pick<SignedInCall, 'site' | 'principal'>): Act {
  return { at: timestamp(site.clock), actor: actorOf(principal) };
}
