<truthTable><variables><variable name="A"/></variables><!-- c --><results><result><name>F&amp;&#x41;</name><values>0X</values></result></results></truthTable>
