import { type CredentialError, setCredential } from "../client.ts";
import { el } from "../dom.ts";
import { notice } from "./notice.ts";

const WORDING = {
  token: { title: "Enter the gateway's token", label: "Token", why: "Whoever runs this gateway has it." },
  key: { title: "Enter your Tiro API key", label: "API key", why: "This gateway passes it on to Tiro." },
};

/** Asks for the credential, and fires `signin` on the window once it has one. */
export function signIn({ kind, wasRefused }: CredentialError): HTMLElement {
  const { title, label, why } = WORDING[kind];
  const secret = el("input", {
    type: "password",
    ariaLabel: label,
    placeholder: label,
    autocomplete: "off",
    required: true,
    // A header can carry nothing else.
    pattern: "\\s*[!-~]+\\s*",
    title: "Latin letters, digits and punctuation, with no spaces",
  });
  const form = el("form", { className: "inline" }, secret, el("button", { className: "button primary" }, "Connect"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    setCredential(kind, secret.value.trim());
    dispatchEvent(new Event("signin"));
  });
  return notice(
    "locked",
    title,
    `${why} It stays in this tab's memory until you reload.`,
    form,
    wasRefused && el("p", { className: "refused" }, `That ${kind} was refused.`),
  );
}
