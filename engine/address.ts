/** A tag's address is `unit/module.TAG`, and a service's `unit/service`. */
export function unitAt(address: string): string {
  return address.slice(0, address.indexOf('/'));
}
