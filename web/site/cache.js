/** The cache of this copy of the site. Others may share its origin. */
export function cacheName() {
  return `liangyi ${new URL(".", location.href).pathname}`;
}
