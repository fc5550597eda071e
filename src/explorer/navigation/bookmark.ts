// Finds an element again after the view has been drawn anew, at another width or with more above it.

export interface Bookmark {
  /** Of the element's section and text, which are not themselves put into the browser's history. */
  digest: number;
  /** How many elements before it have the same. */
  nth: number;
}

export function bookmarkOf(element: Element, among: Element[]): Bookmark {
  const digest = digestOf(element);
  return { digest, nth: among.slice(0, among.indexOf(element)).filter((other) => digestOf(other) === digest).length };
}

export function find<Found extends Element>({ digest, nth }: Bookmark, among: Found[]): Found | undefined {
  return among.filter((element) => digestOf(element) === digest)[nth];
}

function digestOf(element: Element): number {
  const name = element.ariaLabel ?? element.textContent?.slice(0, 100);
  const text = `${element.closest("section")?.ariaLabel} ${name}`;
  let digest = 0;
  for (let at = 0; at < text.length; at++) digest = (digest * 31 + text.charCodeAt(at)) | 0;
  return digest;
}
