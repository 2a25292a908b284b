import { z } from "zod";
import { NEEDS } from "../http/access.js";
import { found, validationFailed } from "../http/api-error.js";
import type { Label, Pull, Repository } from "../state/model.js";
import { addEvent, announcePull } from "../state/pulls.js";
import { nextRecordId } from "../state/stamps.js";
import { labelView } from "../views/pulls.js";
import { type Call, pullOf, REPO, type Routes, readBody, repositoryOf } from "./call.js";
import { pageOf } from "./paging.js";

const DEFAULT_COLOR = "ededed";

const labelName = z.string().min(1).max(50);
const newLabel = z.object({
  name: labelName,
  color: z
    .string()
    .regex(/^[0-9a-f]{6}$/i)
    .default(DEFAULT_COLOR),
  description: z.string().max(100).nullable().default(null),
});
const nameList = z.array(z.union([labelName, z.object({ name: labelName }).transform(({ name }) => name)]));
const labelNames = z.union([nameList, z.object({ labels: nameList }).transform(({ labels }) => labels)]);

export function labelRoutes(api: Routes): void {
  api.get(`${REPO}/labels`, (c) => {
    const repository = repositoryOf(c, NEEDS.readIssues);
    const labels = [...repository.labels].sort((a, b) => a.name.localeCompare(b.name));
    return c.json(views(c, repository, pageOf(c, labels)));
  });

  api.get(`${REPO}/labels/:name`, (c) => {
    const repository = repositoryOf(c, NEEDS.readIssues);
    return c.json(labelView(c.env.hub, repository, found(named(repository.labels, c.req.param("name")))));
  });

  api.post(`${REPO}/labels`, async (c) => {
    const repository = repositoryOf(c, NEEDS.editIssues);
    const fields = await readBody(c, newLabel);
    if (named(repository.labels, fields.name)) {
      throw validationFailed({ resource: "Label", code: "already_exists", field: "name" });
    }
    return c.json(labelView(c.env.hub, repository, createLabel(repository, fields)), 201);
  });

  api.get(`${REPO}/issues/:number/labels`, (c) => {
    const { repository, labels } = pullOf(c, NEEDS.readIssues);
    return c.json(views(c, repository, pageOf(c, labels)));
  });

  api.on(["POST", "PUT"], `${REPO}/issues/:number/labels`, async (c) => {
    const pull = pullOf(c, NEEDS.applyLabels);
    const wanted = (await readBody(c, labelNames)).map((name) => ensureLabel(pull.repository, name));
    const dropped = c.req.method === "PUT" ? pull.labels.filter((label) => !wanted.includes(label)) : [];
    for (const label of dropped) toggle(c, pull, label, "unlabeled");
    for (const label of wanted) if (!pull.labels.includes(label)) toggle(c, pull, label, "labeled");
    return c.json(views(c, pull.repository, pull.labels));
  });

  api.delete(`${REPO}/issues/:number/labels/:name`, (c) => {
    const pull = pullOf(c, NEEDS.applyLabels);
    toggle(c, pull, found(named(pull.labels, c.req.param("name")), "Label does not exist"), "unlabeled");
    return c.json(views(c, pull.repository, pull.labels));
  });
}

function views(c: Call, repository: Repository, labels: Label[]) {
  return labels.map((label) => labelView(c.env.hub, repository, label));
}

function named(labels: Label[], name: string): Label | undefined {
  return labels.find((label) => label.name.toLowerCase() === name.toLowerCase());
}

function createLabel(repository: Repository, fields: Omit<Label, "id">): Label {
  const label = { id: nextRecordId(), ...fields };
  repository.labels.push(label);
  return label;
}

/** Applying a label that the repository lacks creates it. */
function ensureLabel(repository: Repository, name: string): Label {
  return named(repository.labels, name) ?? createLabel(repository, { name, color: DEFAULT_COLOR, description: null });
}

function toggle(c: Call, pull: Pull, label: Label, action: "labeled" | "unlabeled"): void {
  pull.labels = action === "labeled" ? [...pull.labels, label] : pull.labels.filter((other) => other !== label);
  addEvent(pull, action, c.env.caller, { label });
  announcePull(c.env.hub, pull, action, c.env.caller, { label: labelView(c.env.hub, pull.repository, label) });
}
