helio_tests(editor helio::editor)
