/** The address space: each scope as a machine, with Machinery Jobs (V2) and V1 side by side. */
import type { IAddressSpace, INamespace, UAObject, UAObjectType } from 'node-opcua';
import { JOB_OPERATIONS, NAMESPACES } from '../../../engine/jobs/index.ts';
import type { Desk } from './desk.ts';
import { Lists } from './lists.ts';
import { Methods } from './methods.ts';
import type { Remote } from './remote.ts';
import type { SecuredServer } from './secured-server.ts';
import { StatusEvents } from './status-events.ts';
import { Values } from './values.ts';

const SERVER_NAMESPACE = 'urn:phaseline:server';
const MACHINERY = 'http://opcfoundation.org/UA/Machinery/';
const MACHINERY_JOBS = 'http://opcfoundation.org/UA/Machinery/Jobs/';
const RECEIVER = 'ISA95JobOrderReceiverObjectType';
const PROVIDER = 'ISA95JobResponseProviderObjectType';
const OPTIONALS = [...JOB_OPERATIONS.map((name) => `JobOrderControl.${name}`), 'JobOrderResults.JobOrderResponseList'];
const SUBSCRIBE_TO_EVENTS = 1;

function present<Node>(node: Node | null | undefined, name: string): Node {
  if (!node) throw new Error(`The address space has no ${name}`);
  return node;
}

function part(parent: UAObject | UAObjectType, name: string): UAObject {
  return present(parent.getComponentByName(name), name) as UAObject;
}

export class Machines {
  readonly #space: IAddressSpace;
  readonly #namespace: INamespace;
  readonly #desk: Remote<Desk>;
  readonly #values: Values;
  readonly #methods: Methods;
  readonly #events: StatusEvents;
  readonly #scopes = new Map<string, { lists: Lists; results: UAObject }>();

  constructor(server: SecuredServer, desk: Remote<Desk>) {
    this.#space = present(server.engine.addressSpace, 'nodes');
    this.#namespace = this.#space.registerNamespace(SERVER_NAMESPACE);
    this.#desk = desk;
    this.#values = new Values(this.#space);
    this.#methods = new Methods(server, desk, this.#values);
    this.#events = new StatusEvents(
      server,
      desk,
      this.#values,
      this.#type(NAMESPACES.v2, 'ISA95JobOrderStatusEventType'),
    );
    // A client may name a method by its id in the type.
    for (const uri of [NAMESPACES.v1, NAMESPACES.v2]) {
      for (const name of [RECEIVER, PROVIDER]) this.#methods.bind(this.#type(uri, name));
    }
    this.#methods.bind(part(this.#type(MACHINERY_JOBS, 'JobManagementType'), 'JobOrderResults'));
  }

  changed(scope: string): void {
    const machine = this.#scopes.get(scope) ?? this.#add(scope);
    machine.lists.forget();
    this.#events.catchUp(scope, machine.results);
  }

  #add(scope: string): { lists: Lists; results: UAObject } {
    const namespace = this.#namespace;
    const named = (name: string, path: string): { browseName: string; nodeId: string } => ({
      browseName: name,
      nodeId: `ns=${namespace.index};s=${scope}${path}`,
    });
    const machines = this.#space.rootFolder.objects.getFolderElementByName('Machines', this.#indexOf(MACHINERY));
    const machine = namespace.addObject({ ...named(scope, ''), organizedBy: present(machines, 'Machines') });

    const management = this.#type(MACHINERY_JOBS, 'JobManagementType').instantiate({
      ...named('JobManagement', '/JobManagement'),
      browseName: { name: 'JobManagement', namespaceIndex: this.#indexOf(MACHINERY_JOBS) },
      componentOf: machine,
      optionals: OPTIONALS,
      namespace,
    });
    const control = part(management, 'JobOrderControl');
    const results = part(management, 'JobOrderResults');
    results.setEventNotifier(SUBSCRIBE_TO_EVENTS);
    results.addReference({ referenceType: 'HasNotifier', isForward: false, nodeId: 'i=2253' });

    const componentOf = namespace.addObject({ ...named('V1', '/V1'), componentOf: machine });
    const inV1 = (type: string, name: string): UAObject =>
      this.#type(NAMESPACES.v1, type).instantiate({ ...named(name, `/V1/${name}`), componentOf, namespace });
    const receiver = inV1(RECEIVER, 'Receiver');
    const provider = inV1(PROVIDER, 'Provider');

    for (const object of [control, results, receiver, provider]) this.#methods.bind(object, scope);
    const added = { lists: new Lists(scope, this.#desk, this.#values, { control, results, receiver }), results };
    this.#scopes.set(scope, added);
    return added;
  }

  #indexOf(uri: string): number {
    return this.#space.getNamespaceIndex(uri);
  }

  /** V1 and V2 share their names. */
  #type(uri: string, name: string): UAObjectType {
    return present(this.#space.findObjectType(name, this.#indexOf(uri)), name);
  }
}
