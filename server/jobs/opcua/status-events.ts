/** Raises the status events of the change stream. It reads the stream only while there is a client. */
import { DataType, type UAObject, type UAObjectType } from 'node-opcua';
import { orderToV2, responseToV2, stateArray, stateLabel } from '../../../engine/jobs/index.ts';
import { Turns } from '../../turns.ts';
import type { JobChange } from '../index.ts';
import type { Desk } from './desk.ts';
import type { Remote } from './remote.ts';
import type { SecuredServer } from './secured-server.ts';
import type { Values } from './values.ts';

const CHANGES_PER_READ = 100;
/** Of OPC UA's 1 to 1000: for information. */
const SEVERITY = 100;

export class StatusEvents {
  readonly #server: SecuredServer;
  readonly #desk: Remote<Desk>;
  readonly #values: Values;
  readonly #type: UAObjectType;
  readonly #turns = new Turns();
  readonly #due = new Set<string>();
  #cursors: Promise<Map<string, number>> | undefined;

  constructor(server: SecuredServer, desk: Remote<Desk>, values: Values, type: UAObjectType) {
    this.#server = server;
    this.#desk = desk;
    this.#values = values;
    this.#type = type;
    server.on('create_session', () => {
      this.#cursors ??= desk('scopes').then((scopes) => new Map(scopes.map(({ scope, head }) => [scope, head])));
      this.#cursors.catch(() => (this.#cursors = undefined));
    });
  }

  catchUp(scope: string, source: UAObject): void {
    // A subscription can outlive its session, for a client that comes back.
    if (this.#server.currentSessionCount + this.#server.currentSubscriptionCount === 0) this.#cursors = undefined;
    if (!this.#cursors || this.#due.has(scope)) return;
    this.#due.add(scope);
    this.#turns.take(scope, () => this.#read(scope, source)).catch(console.error);
  }

  async #read(scope: string, source: UAObject): Promise<void> {
    this.#due.delete(scope);
    const cursors = await this.#cursors;
    if (!cursors) return;
    let changes: JobChange[];
    do {
      changes = await this.#desk('changes', scope, cursors.get(scope) ?? 0, CHANGES_PER_READ);
      for (const change of changes) {
        cursors.set(scope, change.seq);
        this.#raise(change, source);
      }
    } while (changes.length === CHANGES_PER_READ);
  }

  #raise({ scope, at, event }: JobChange, source: UAObject): void {
    if (!event) return;
    source.raiseEvent(this.#type, {
      sourceName: { dataType: DataType.String, value: scope },
      time: { dataType: DataType.DateTime, value: new Date(at) },
      severity: { dataType: DataType.UInt16, value: SEVERITY },
      message: { dataType: DataType.LocalizedText, value: `${event.order.id} is ${stateLabel(event.state)}` },
      jobOrder: this.#values.structure('ISA95JobOrderDataType', orderToV2(event.order)),
      jobResponse: this.#values.structure('ISA95JobResponseDataType', responseToV2(event.response)),
      jobState: this.#values.structures('ISA95StateDataType', stateArray(event.state)),
    });
  }
}
