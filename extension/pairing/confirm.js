import { ask } from "../common/messages.js";
import { Problem } from "../common/problem.js";

const server = new URLSearchParams(location.search).get("server") ?? "";
const confirm = document.getElementById("confirm");
const close = document.getElementById("close");
const outcome = document.getElementById("outcome");

document.getElementById("server")?.append(server);
close?.addEventListener("click", () => window.close());
confirm?.addEventListener("click", async () => {
  confirm.remove();
  close?.replaceChildren("Close");
  close?.focus();
  try {
    await ask("confirmPairing", { server });
    outcome?.replaceChildren("Paired. You can close this tab.");
  } catch (error) {
    outcome?.replaceChildren(Problem.from(error).message);
  }
});
