const ATTACHMENT =
  /\.(?:png|jpe?g|gif|svg|webp|avif|bmp|heic|tiff?|ico|pdf|epub|mp[34]|m4[av]|wav|og[gv]|flac|opus|aac|3gp|webm|mov|mkv|avi|canvas|base|excalidraw|drawio|docx?|xlsx?|pptx?|hwpx?|od[pst]|rtf|[ct]sv|txt|json|ya?ml|xml|html?|css|ipynb|zip|gz|vtt|srt)$/i;

/** Whether a link to `path` means a file that is no page. */
export function isAttachment(path: string): boolean {
  return ATTACHMENT.test(path);
}
