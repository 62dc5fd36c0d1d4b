"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const JSON_PLEASE = { Accept: "application/json" };

// A form that is sent from here stays filled in, chosen files included, when the server refuses it.
async function send(form, submitter) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  all(".refusal", form).forEach((old) => old.remove());
  all("[aria-invalid]", form).forEach((old) => old.removeAttribute("aria-invalid"));
  const data = new FormData(form, submitter);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  let reply = { message: "The server did not answer. What you typed is still here, so try again.", errors: [] };
  try {
    const url = form.getAttribute("action") || location.pathname;
    reply = await (await fetch(url, { method: "POST", body, headers: JSON_PLEASE })).json();
  } catch {}
  form.ariaBusy = null;
  if (reply.next) {
    if (reply.next !== location.pathname + location.search) return location.assign(reply.next);
    history.replaceState(null, "", reply.next);
    history.scrollRestoration = "manual";
    return location.reload();
  }
  const note = element("p", { className: "note bad lines refusal", role: "alert", textContent: reply.message });
  const buttons = all(":scope > .actions", form).pop();
  buttons ? buttons.before(note) : form.append(note);
  const field = all("[name]", form).find((each) => each.name === reply.errors[0]?.field.replace(/^(roster|blueprint)\..*/, "$1"));
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!("send" in event.target.dataset)) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

const CLICKS = {
  back(target, event) {
    event.preventDefault();
    history.back();
  },
  async copy(target) {
    try {
      await navigator.clipboard.writeText(target.dataset.copy);
    } catch {
      return prompt("Copy this link:", target.dataset.copy); // the clipboard is only for TLS and loopback
    }
    target.textContent = "Copied";
    await pause(1500);
    target.textContent = "Copy link";
  },
  addRow() {
    const rows = document.getElementById("rows");
    const row = rows.appendChild(rows.lastElementChild.cloneNode(true));
    all("select", row).forEach((menu) => (menu.selectedIndex = 0));
    row.querySelector("select").focus();
  },
  removeRow(target) {
    target.closest(".ask").remove();
    document.querySelector("[data-add-row]").focus();
  },
  clear(target) {
    all(":checked", target.closest("fieldset")).forEach((choice) => (choice.checked = false));
    target.dispatchEvent(new Event("input", { bubbles: true }));
  },
};
document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a");
  for (const name in target?.dataset) CLICKS[name]?.(target, event);
});

// data-when="kind=quiz exam,class=roster" shows an element while any of those fields has one of its values.
function showRelevant() {
  for (const each of all("[data-when]")) {
    const fields = each.closest("form").elements;
    const rules = each.dataset.when.split(",").map((rule) => rule.split("="));
    each.hidden = !rules.some(([name, values]) => values.split(" ").includes(fields[name].value));
  }
}
document.addEventListener("change", showRelevant);
addEventListener("pageshow", showRelevant);
showRelevant();

// Up and down move within a grid. On a long form, Enter goes to the next box and sends nothing.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  let next;
  if (box.matches(".grid .box") && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    const row = box.closest("tr")[event.key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"];
    next = row?.cells[box.closest("td").cellIndex].querySelector("input");
  } else if (event.key === "Enter" && box.matches("#paper input, .response div > input")) {
    const boxes = all("[name^='answer.'], .primary", box.form);
    next = boxes.slice(boxes.indexOf(box) + 1).find((each) => each.type !== "radio" || each.name !== box.name);
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// What is too wide for a phone scrolls sideways. It must say so, or a hidden column costs marks, and a keyboard must reach it.
function reachOverflow() {
  for (const each of all(".content > :is(p, ul, ol), .row, .sides, .data, .wide, legend, .mistakes li")) {
    const cut = each.scrollWidth > each.clientWidth + 1;
    if (cut === each.classList.contains("cut")) continue;
    each.classList.toggle("cut", cut);
    cut ? (each.tabIndex = 0) : each.removeAttribute("tabindex");
    if (!each.matches(".data, .row, div.wide")) continue;
    cut ? each.after(element("small", { className: "more", textContent: "Scroll sideways for the rest →" })) : each.nextSibling.remove();
  }
}
document.fonts.ready.then(reachOverflow);
document.addEventListener("toggle", reachOverflow, true);
addEventListener("resize", reachOverflow);

function signInFromLink() {
  const form = document.getElementById("sign-in");
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (!form || !secret) return;
  history.replaceState(null, "", location.pathname);
  form.elements.secret.value = secret;
  send(form);
}
addEventListener("hashchange", signInFromLink);
signInFromLink();

async function follow(bar) {
  for (;;) {
    const reply = await fetch(bar.dataset.poll, { headers: JSON_PLEASE }).catch(() => null);
    const state = reply?.ok ? await reply.json() : null;
    if (state?.finished || (reply && !reply.ok)) return location.replace(location.pathname);
    if (state?.total) {
      Object.assign(bar, { max: state.total, value: state.done });
      document.getElementById("stage").textContent = `${state.stage}: ${state.done} of ${state.total}`;
    }
    await pause(400);
  }
}
all("[data-poll]").forEach(follow);

// A waiting page looks again now and then, at random so that a hall does not do it all at once.
async function awaitOpening() {
  for (;;) {
    await pause(4000 + 4000 * Math.random());
    const reply = await fetch(location.pathname).catch(() => null);
    if (reply?.ok && !(await reply.text()).includes("data-reload")) return location.reload();
  }
}
all("[data-reload]").forEach(awaitOpening);

// One save is on its way at a time, so they arrive in order. Until one is acknowledged, this tab keeps a copy of it.
function saveAsTyped(form) {
  const url = form.dataset.answers;
  const status = document.getElementById("saving");
  const parts = Object.fromEntries(all("[data-part]", form).map((part) => [part.dataset.part, part]));
  const controls = (label) => all("[name^='answer.']", parts[label]);
  const isTick = (control) => ["radio", "checkbox"].includes(control.type);
  const boxes = (label) => controls(label).filter((each) => !isTick(each) || each.checked).map((each) => each.value);
  const say = (className, textContent) => Object.assign(status, { className, textContent });
  const doubts = {};
  let unsaved = {};
  let saving = null;

  function keep() {
    try {
      sessionStorage.setItem(url, JSON.stringify(unsaved));
    } catch {}
  }

  function showDoubts() {
    for (const label in doubts) {
      if (doubts[label] && parts[label].contains(document.activeElement)) continue; // it may be half typed
      parts[label].querySelector(".doubt").textContent = doubts[label] && `This cannot be read: ${doubts[label]}.`;
    }
  }

  async function post() {
    const sent = { ...unsaved };
    const options = { method: "POST", body: JSON.stringify(sent), headers: JSON_PLEASE, signal: AbortSignal.timeout(30000) };
    const reply = await fetch(url, { ...options, keepalive: options.body.length < 15000 });
    if (reply.status >= 500 || reply.status === 429) throw new Error("try again");
    const result = await reply.json();
    if (!reply.ok) return result.message;
    for (const label in sent) {
      if (unsaved[label] === sent[label]) delete unsaved[label];
      doubts[label] = result.doubts[label] ?? "";
    }
    keep();
    showDoubts();
  }

  async function saveAll() {
    while (Object.keys(unsaved).length) {
      await pause(400);
      try {
        const refusal = await post();
        if (refusal) return say("failed", refusal);
      } catch {
        say("failed", "Not saved yet. Keep this page open: trying again…");
        await pause(1000 + 2000 * Math.random());
      }
    }
    say("saved", "✓ All saved");
  }

  function changed(label) {
    unsaved[label] = boxes(label);
    keep();
    if (status.className !== "failed" && !saving) say("", "Saving…");
    saving ??= saveAll().finally(() => (saving = null));
  }

  form.addEventListener("input", (event) => changed(event.target.closest("[data-part]").dataset.part));
  form.addEventListener("focusout", () => setTimeout(showDoubts));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await (saving ??= saveAll().finally(() => (saving = null)));
    const review = document.getElementById("review");
    const open = Object.keys(parts).filter(
      (label) => !boxes(label).length || !boxes(label).every((box) => box.trim()) || parts[label].querySelector(".doubt").textContent,
    );
    if (Object.keys(unsaved).length) review.textContent = status.textContent;
    else if (!open.length) review.textContent = "Every question is answered and saved. You can close this page.";
    else review.replaceChildren("Saved. Still empty, unfinished or unreadable: ", ...open.flatMap((label) => [element("a", { href: `#part-${label}`, textContent: label }), " "]));
    review.focus();
  });
  addEventListener("beforeunload", (event) => Object.keys(unsaved).length && event.preventDefault());

  try {
    for (const [label, values] of Object.entries(JSON.parse(sessionStorage.getItem(url)) ?? {})) {
      controls(label).forEach((each, at) => (isTick(each) ? (each.checked = values.includes(each.value)) : (each.value = values[at])));
      changed(label);
    }
  } catch {}
  if (!saving && Object.keys(parts).some((label) => boxes(label).some(Boolean))) say("saved", "✓ All saved");
}
all("[data-answers]").forEach(saveAsTyped);
