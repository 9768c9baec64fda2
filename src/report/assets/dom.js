// Children are appended as nodes or as text, so a name is never read as markup.
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const byId = (id) => document.getElementById(id);
