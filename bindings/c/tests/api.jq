# Turns Clang's syntax tree of a header into one line for each thing that a program can name.

def children: .inner[]? | select(.isImplicit | not);
def type: .type.qualType | gsub("tickwood::(v[0-9]+_with_exceptions::)?"; "");

def template_parameters:
  [children | select(.kind | endswith("ParmDecl"))
    | if .kind == "TemplateTypeParmDecl" then "class" else type end
      + if .isParameterPack then "..." else "" end
      + if .defaultArg then " = default" else "" end]
  | "<\(join(", "))>";

def public_members:
  foreach children as $member (
    .tagUsed != "class";
    if $member.kind == "AccessSpecDecl" then $member.access == "public" else . end;
    select(.) | $member);

def function($name):
  ([children | select(.kind == "ParmVarDecl" and .init)] | length) as $defaults
  | "function \($name): \(type)"
    + if $defaults > 0 then " [defaults: \($defaults)]" else "" end
    + if .storageClass == "static" then " [static]" else "" end
    + if .virtual then " [virtual]" else "" end
    + if .explicitlyDeleted then " [deleted]" else "" end;

# `$marks` follows the name: a template's parameters.
def lines($scope; $marks):
  "\($scope)\(.name)\($marks)" as $name
  | if .kind == "NamespaceDecl" and .name == "detail" then
      # Public classes inherit from these.
      children | select(.name | IN("Object", "Agents", "Owner")) | lines("detail::"; "")
    elif .kind | IN("NamespaceDecl", "TranslationUnitDecl", "FriendDecl") then
      children | lines($scope; "")
    elif .kind | IN("ClassTemplateDecl", "FunctionTemplateDecl") then
      template_parameters as $parameters
      | first(children | select(.kind | endswith("ParmDecl") | not)) | lines($scope; $parameters)
    elif .kind | IN("RecordDecl", "CXXRecordDecl", "ClassTemplateSpecializationDecl") then
      select(.completeDefinition)
      | "\($name)\([children | select(.kind == "TemplateArgument") | "<\(type)>"] | add // "")" as $name
      | "type \($name)\([.bases[]? | " : \(type)"] | add // "")",
        ([public_members | select(.kind == "FieldDecl")] | to_entries[]
          | "field \($name).\(.key) \(.value.name): \(.value | type)"),
        (public_members | lines("\($name)::"; ""))
    elif .kind == "EnumDecl" then
      children | select(.kind == "EnumConstantDecl")
      | "member \($name)::\(.name) = \(first(.. | select(.kind? == "ConstantExpr")).value)"
    elif .kind | IN("TypedefDecl", "TypeAliasDecl") then
      "alias \($name) = \(type)"
    elif .kind | IN("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl") then
      # Only the layer itself can call a constructor that takes one of its own types.
      select(.kind != "CXXConstructorDecl" or (type | test("(Handle|Site|Lookup)\\b") | not))
      | function($name)
    else
      empty
    end;

lines(""; "")
