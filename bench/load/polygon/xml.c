// The values and names in a Polygon package's problem.xml.
#include "load/polygon/descriptor.h"

Elements xml_elements(const Descriptor *xml, xmlNode *from, const char *path) {
  xmlXPathObject *const found = xmlXPathNodeEval(from, (const xmlChar *)path, xml->paths);
  Elements list = {0};
  for (int i = 0; found != NULL && i < xmlXPathNodeSetGetLength(found->nodesetval); i++) {
    APPEND(list, found->nodesetval->nodeTab[i]);
  }
  xmlXPathFreeObject(found);
  return list;
}

const Setting *xml_value(const Descriptor *xml, xmlNode *from, const char *path) {
  const Elements found = xml_elements(xml, from, path);
  xmlNode *const node = found.count > 0 ? found.items[0] : NULL;
  xmlChar *const text = xmlNodeGetContent(node);
  const Setting *const setting = NEW(
      Setting,
      {.key = path,
       .text = trim(text != NULL ? (const char *)text : ""),
       .file = shown_path(xml->contents, DESCRIPTOR),
       .line = (size_t)xmlGetLineNo(node != NULL && node->type == XML_ELEMENT_NODE ? node : from),
       .error = xml->contents->task.error});
  xmlFree(text);
  return setting;
}

const char *polygon_path(const Setting *setting) {
  const char *const path = replace_all(setting->text, "\\", "/");
  if (*path == '\0' || *path == '/' || words_contain(split(path, "/"), "..")) {
    refuse_setting(setting, "%s is '%s', expected a path inside the package", setting->key, path);
    return "refused";
  }
  return path;
}

const char *polygon_subtask_name(const char *set, const char *group) {
  if (*group == '\0') {
    return plain_name(set);
  }
  return plain_name(same_text(set, "tests") ? format("group %s", group)
                                            : format("%s, group %s", set, group));
}
