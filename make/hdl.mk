.PHONY: hdl
hdl: all ## refresh the generated circuits in hdl/generated
	scripts/generate_hdl.sh build/minterm hdl/generated
